import { isBlank } from '../draft.ts';
import { isMissing } from './cells.ts';
import { columnsOf, type Mapping } from './columns.ts';
import { type Entry, onSheet, type Problem, type TableInfo } from './format.ts';

export interface TableRow {
  line: number;
  cells: unknown[];
}

/** How many rows of titles and notes may stand above the header. */
export const HEADER_SEARCH_ROWS = 50;
const TOTAL = /^(?:(?:grand )?totals?|sum|[合总總小][计計]|汇总)[:：]?$/i;

export interface Header {
  at: number;
  names: string[];
  /** The text column. */
  text: number;
  /** How many fields it names. */
  score: number;
}

/** The header is the row that names a text column and the most other fields. */
export function headerAmong(rows: readonly (TableRow | Problem)[], mapping: Mapping): Header | undefined {
  let best: Header | undefined;
  for (const [at, row] of rows.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const names = namesIn(row);
    const { places } = columnsOf(names, mapping);
    const text = places.get('text');
    if (text !== undefined && places.size > (best?.score ?? 0)) best = { at, names, text, score: places.size };
  }
  return best;
}

export function namesIn(row: TableRow | Problem): string[] {
  return 'cells' in row ? Array.from(row.cells, (cell) => `${(cell as string | number | undefined) ?? ''}`.trim()) : [];
}

/** Turns a table's rows, in batches, into entries under its header. */
export class Table {
  /** The rows that were searched for a header. */
  readonly top: (TableRow | Problem)[] = [];
  header: Header | undefined;
  readonly #mapping: Mapping;
  readonly #info: TableInfo;

  constructor(mapping: Mapping, info: TableInfo) {
    this.#mapping = mapping;
    this.#info = info;
  }

  /** Stops early if there is no header. */
  async *entries(batches: AsyncIterable<(TableRow | Problem)[]>): AsyncGenerator<(Entry | Problem)[]> {
    for await (const batch of batches) {
      const rows = batch.filter((row) => 'reason' in row || !row.cells.every(isBlank));
      if (this.header) yield this.#under(this.header, rows);
      else {
        for (const row of rows) this.top.push(row);
        if (this.top.length < HEADER_SEARCH_ROWS) continue;
        yield this.#start();
        if (!this.header) return;
      }
    }
    if (!this.header) yield this.#start();
  }

  #start(): (Entry | Problem)[] {
    this.header = headerAmong(this.top, this.#mapping);
    return this.header ? this.#under(this.header, this.top.slice(this.header.at + 1)) : [];
  }

  #under({ names, text }: Header, rows: (TableRow | Problem)[]): (Entry | Problem)[] {
    const table = this.#info;
    return rows.flatMap((row): (Entry | Problem)[] => {
      if ('reason' in row) return [row];
      const { line, cells } = row;
      // Files that were joined or appended to repeat their header, perhaps behind a byte-order mark.
      if (names.every((name, at) => name === '' || name === String(cells[at]).trim())) return [];
      const isFiller = (isBlank(cells[text]) && cells.every(isMissing)) || (cells.length === 1 && cells[0] === '```');
      if (isFiller) return [];
      if (isTotals(cells)) return [{ line, reason: onSheet(table, 'this is a row of totals, not a message') }];
      return [{ line, names, cells, table }];
    });
  }
}

function isTotals(cells: unknown[]): boolean {
  const label = cells.find((cell) => !isBlank(cell));
  if (typeof label !== 'string' || cells.length === 1 || !TOTAL.test(label.trim())) return false;
  return cells.every((cell) => cell === label || isBlank(cell) || /^[\d,. ]+$/.test(String(cell)));
}
