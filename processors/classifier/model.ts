import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Mistake } from '../mistake.ts';
import { BUCKETS, LOGITS } from './ngrams.ts';

/** The Bi-LSTM as ONNX, and the weights of the n-gram term that is added to its logits. */
export interface Model {
  onnx: Uint8Array;
  ngrams: Int8Array;
}

const FILES = { onnx: 'classifier.onnx', ngrams: 'classifier-ngrams.bin' } as const;
export const SHIPPED_MODELS = fileURLToPath(import.meta.resolve('#package/models'));

export function holdsModel(folder: string): boolean {
  return Object.values(FILES).every((name) => existsSync(join(folder, name)));
}

/** Reads the shipped model, or one that training wrote to `folder`. */
export async function readModel(folder = SHIPPED_MODELS): Promise<Model> {
  const unusable = (cause: string) => new Mistake('invalid_model', `${cause}. Make one with tingfeng train.`);
  if (!holdsModel(folder)) throw unusable(`${folder} holds no model`);
  const onnx = await readFile(join(folder, FILES.onnx));
  const ngrams = await readFile(join(folder, FILES.ngrams));
  if (ngrams.length !== BUCKETS * LOGITS) throw unusable(`The model in ${folder} is damaged`);
  return { onnx, ngrams: new Int8Array(ngrams.buffer, ngrams.byteOffset, ngrams.length) };
}

export async function writeModel({ onnx, ngrams }: Model, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, FILES.onnx), onnx);
  await writeFile(join(folder, FILES.ngrams), ngrams);
}
