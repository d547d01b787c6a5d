import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file of the public data that is kept beside the repository, with the reason to skip a test if it is not there. */
export function realData(path: string) {
  const file = fileURLToPath(new URL(`../../../shared/data/${path}`, import.meta.url));
  return { file, skip: !existsSync(file) && `../shared/data/${path} is not here` };
}

export const campus = realData('streams/campus.jsonl.gz');
