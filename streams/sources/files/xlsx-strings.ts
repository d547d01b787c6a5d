import { readSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { fileLimits } from '../limits.ts';
import { TOO_LONG, unreadable } from './format.ts';
import type { Workbook } from './workbook.ts';

const READ_AHEAD = 64 * 1024;

/** Gathers one string from its runs of formatting, leaving out the pronunciation guides that Excel keeps with it. */
export class Runs {
  #text = '';
  #beforeGuide = '';

  open(tag: string): void {
    if (tag === 'rPh') this.#beforeGuide = this.#text;
  }

  close(tag: string, text: string): void {
    if (tag === 't') this.#text += text;
    if (tag === 'rPh') this.#text = this.#beforeGuide;
    if (this.#text.length > fileLimits.rowCharacters) throw unreadable(TOO_LONG);
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text
      .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
      .replace(/\r\n?/g, '\n');
  }
}

/** A workbook keeps nearly all its text in one table, which may be too large for memory. It goes to `file`. */
export async function sharedStringsOf(workbook: Workbook, file: FileHandle): Promise<(index: number) => string> {
  // This grows in place, where an array of millions would leave copies of itself behind.
  const offsets = new Float64Array(new ArrayBuffer(8, { maxByteLength: 8 * (fileLimits.workbookStrings + 1) }));
  const runs = new Runs();
  let [count, size] = [0, 0];
  const unwritten: string[] = [];
  const close = (tag: string, text: string): void => {
    runs.close(tag, text);
    if (tag !== 'si') return;
    if (++count > fileLimits.workbookStrings) {
      throw unreadable(`it has more than the limit of ${fileLimits.workbookStrings} different texts. Save it as CSV.`);
    }
    if (count === offsets.length) offsets.buffer.resize(Math.min(16 * count, offsets.buffer.maxByteLength));
    const string = runs.take().toWellFormed();
    unwritten.push(string);
    size += Buffer.byteLength(string);
    offsets[count] = size;
  };
  if (workbook.sharedStrings) {
    for await (const _ of workbook.visit(workbook.sharedStrings, { open: (tag) => runs.open(tag), close })) {
      await file.appendFile(unwritten.splice(0).join(''));
    }
  }

  const read = (start: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file.fd, bytes, 0, length, start));
  };
  // Cells mostly ask for strings in order. One that repeats an earlier string leaves the window where it is.
  let window = { start: 0, bytes: read(0, READ_AHEAD) };
  return (index) => {
    const [start, end] = [offsets[index], offsets[index + 1]];
    if (index >= count || start === undefined || end === undefined) {
      throw unreadable(`the workbook is damaged: it has no string ${index}`);
    }
    if (start < window.start) return read(start, end - start).toString();
    if (end > window.start + window.bytes.length) window = { start, bytes: read(start, end - start + READ_AHEAD) };
    return window.bytes.toString('utf8', start - window.start, end - window.start);
  };
}
