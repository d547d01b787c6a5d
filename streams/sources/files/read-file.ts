import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import { Mistake } from '../../../processors/mistake.ts';
import { type Draft, draftOf, parseJson } from '../draft.ts';

export type Row = { line: number; message: Draft } | { line: number; reason: string };

export interface ReadOptions {
  zone: string;
  now: number;
  source?: string;
  columns?: Record<string, string>;
  onProgress?(fraction: number): void;
}

/** Reads a file of JSON Lines in batches. */
export async function* readMessages(file: string, { zone, now, source = 'import' }: ReadOptions): AsyncIterable<Row[]> {
  const bytes = createReadStream(file);
  let batch: Row[] = [];
  let line = 0;
  for await (const text of createInterface(file.endsWith('.gz') ? bytes.compose(createGunzip()) : bytes)) {
    line++;
    if (text.trim() === '') continue;
    try {
      batch.push({ line, message: draftOf(parseJson(text), { zone, now, source }) });
    } catch (error) {
      if (!(error instanceof Mistake || error instanceof SyntaxError)) throw error;
      batch.push({ line, reason: error.message });
    }
    if (batch.length === 1000) {
      yield batch;
      batch = [];
    }
  }
  yield batch;
}
