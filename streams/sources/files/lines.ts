import { fileLimits } from '../limits.ts';
import { decoded } from './encoding.ts';
import type { Input } from './input.ts';

/** Stands for a line that was too long to keep. Unicode keeps this code for a program's own use. */
export const OVERLONG = '\uFDD1';

/** The file's text with every line end as `\n`. */
export async function* textOf(input: Input): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const chunk of decoded(input.bytes())) {
    if (chunk === '') continue;
    yield (afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk).replace(/\r\n?/g, '\n');
    afterReturn = chunk.endsWith('\r');
  }
}

/** The same text in blocks that each end a line. */
export async function* wholeLines(input: Input): AsyncGenerator<string> {
  let unfinished = '';
  let length = 0;
  const extend = (text: string): string => {
    length += text.length;
    return length > fileLimits.rowCharacters ? OVERLONG : unfinished + text;
  };
  for await (const chunk of textOf(input)) {
    const first = chunk.indexOf('\n');
    if (first < 0) {
      unfinished = extend(chunk);
      continue;
    }
    const end = chunk.lastIndexOf('\n') + 1;
    yield extend(chunk.slice(0, first)) + chunk.slice(first, end);
    unfinished = chunk.slice(end);
    length = unfinished.length;
  }
  // In a file that was cut short, the last line is only part of one.
  if (unfinished !== '' && !input.failure) yield `${unfinished}\n`;
}
