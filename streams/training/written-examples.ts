import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SHIPPED_MODELS } from '../../processors/classifier/model.ts';
import type { Verdict } from '../../topics/message-fields.ts';
import type { Example } from './example.ts';

/** The examples of modern advertising and ordinary talk that ship beside the model. */
export async function writtenExamples(weight: number): Promise<Example[]> {
  const read = async (verdict: Verdict): Promise<Example[]> => {
    const lines = await readFile(join(SHIPPED_MODELS, 'examples', `${verdict.toLowerCase()}.txt`), 'utf8');
    return lines
      .split(/\r?\n/)
      .flatMap((text) => (text === '' || text.startsWith('# ') ? [] : { text, verdict, weight }));
  };
  return [...(await read('BAD')), ...(await read('GOOD'))];
}
