import type { Entry, Format, Problem } from './format.ts';
import { ASIDE, jsonEntry } from './json-entry.ts';
import { wholeLines } from './lines.ts';

export const jsonLines: Format = {
  recognises: ({ extension, headText }) =>
    ['.jsonl', '.ndjson'].includes(extension) || /^\s*\{\s*"/.test(headText.replace(ASIDE, '')),

  async *read(input) {
    let line = 0;
    for await (const block of wholeLines(input)) {
      const entries: (Entry | Problem)[] = [];
      for (const text of block.slice(0, -1).split('\n')) {
        line++;
        const json = text.trim();
        if (json !== '' && !ASIDE.test(json)) entries.push(jsonEntry(json, line));
      }
      yield entries;
    }
  },
};
