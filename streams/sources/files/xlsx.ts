import { mkdtempDisposable, open, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileLimits } from '../limits.ts';
import { noTextColumn } from './columns.ts';
import { type Format, onSheet, TOO_LONG, unreadable } from './format.ts';
import { HEADER_SEARCH_ROWS, namesIn, Table, type TableRow } from './table.ts';
import { Workbook } from './workbook.ts';
import { Runs, sharedStringsOf } from './xlsx-strings.ts';

/** Every sheet that has a text column. */
export const xlsx: Format = {
  recognises: ({ head }) => head.toString('latin1', 0, 4) === 'PK\x03\x04',

  async *read(input, mapping) {
    // A zip is read from its end, which gzip and pipes do not allow.
    await using folder = await mkdtempDisposable(join(tmpdir(), 'tingfeng-xlsx-'));
    await writeFile(join(folder.path, 'workbook'), input.bytes());
    using workbook = await Workbook.open(join(folder.path, 'workbook'));
    await using stringsFile = await open(join(folder.path, 'strings'), 'a+');
    const sharedString = await sharedStringsOf(workbook, stringsFile);
    const passedOver: string[][] = [];
    let hasText = false;
    for (const { name, part } of workbook.sheets) {
      const info = { from1904: workbook.from1904, ...(workbook.sheets.length > 1 && { sheet: name }) };
      const table = new Table(mapping, info);
      for await (const entries of table.entries(rowsOf(workbook, part, sharedString))) {
        input.progress = workbook.progress;
        yield entries;
      }
      hasText ||= table.header !== undefined;
      if (table.header) continue;
      passedOver.push(...table.top.slice(0, HEADER_SEARCH_ROWS).map(namesIn));
      // A short sheet is notes. A long one may be messages that the user expects to see.
      if (info.sheet && table.top.length >= HEADER_SEARCH_ROWS) {
        yield [{ line: 1, reason: onSheet(info, 'it has no text column, so none of its rows was read') }];
      }
    }
    if (!hasText) throw passedOver.length > 0 ? noTextColumn(passedOver, mapping) : unreadable('it is empty');
  },
};

async function* rowsOf(workbook: Workbook, part: string, sharedString: (index: number) => string) {
  const rows: TableRow[] = [];
  const runs = new Runs();
  let row: TableRow = { line: 0, cells: [] };
  let cell = { column: 0, type: 'n', value: '', formula: '' };
  let characters = 0;

  const valueOfCell = (): string | number => {
    const { type, value, formula } = cell;
    if (type === 'inlineStr') return runs.take();
    // Text that starts with = becomes a formula that has no result, or an error for one.
    if (formula && (value === '' || value === '#NAME?')) return `=${formula}`;
    if (value === '') return '';
    if (type === 's') return sharedString(Number(value));
    return type === 'n' ? numberOf(value) : value;
  };
  const chunks = workbook.visit(part, {
    open(tag, { r: reference, t: type = 'n' }) {
      runs.open(tag);
      if (tag === 'row') [row, characters] = [{ line: Number(reference) || row.line + 1, cells: [] }, 0];
      if (tag === 'c')
        cell = { column: reference ? columnOf(reference) : row.cells.length, type, value: '', formula: '' };
    },
    close(tag, text) {
      runs.close(tag, text);
      if (tag === 'v') cell.value = text;
      else if (tag === 'f') cell.formula = text;
      else if (tag === 'row') rows.push(row);
      else if (tag === 'c') {
        const value = valueOfCell();
        characters += typeof value === 'string' ? value.length : 0;
        if (characters > fileLimits.rowCharacters) throw unreadable(`in row ${row.line}, ${TOO_LONG}`);
        if (cell.column >= fileLimits.columns)
          throw unreadable(`row ${row.line} has more than ${fileLimits.columns} columns`);
        row.cells[cell.column] = value;
      }
    },
  });
  for await (const _ of chunks) yield rows.splice(0);
}

/** A number of 16 digits or more is an id. It stays as written, to show how many of its digits survive. */
function numberOf(written: string): string | number {
  const number = Number(written);
  if (number < 1e15) return number;
  return /e/i.test(written) ? number.toExponential() : written;
}

/** `AB12` is column 27, counting from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}
