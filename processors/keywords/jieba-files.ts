import { readFileSync } from 'node:fs';

/** Jieba's own module of these would hold 11 MB in every thread that imports it, for good. */
export function readJiebaFile(name: 'dict' | 'idf'): Buffer {
  return readFileSync(new URL(import.meta.resolve(`@node-rs/jieba/${name}.txt`)));
}
