import { CsvError, type Options, parse } from 'csv-parse/sync';
import { fileLimits } from '../limits.ts';
import { type Mapping, noTextColumn } from './columns.ts';
import { type Format, type Problem, TOO_LONG, unreadable } from './format.ts';
import type { Input } from './input.ts';
import { OVERLONG, wholeLines } from './lines.ts';
import { headerAmong, namesIn, Table, type TableRow } from './table.ts';

const SEPARATORS = [',', '\t', ';', '|', '，'];
/** For a table of one column, whose commas are all part of its text. */
const NO_SEPARATOR = '\x1f';
/** Each costs a search as far as the longest row. */
const MAX_ENDLESS_QUOTES = 10;
const UNCLOSED = 'a cell opens with a quote (") that is not closed. Close it, and double each quote inside a cell.';

/** CSV, TSV and their kin. Any file that is nothing else is tried as one. */
export const csv: Format = {
  recognises: () => true,

  async *read(input, mapping) {
    const table = new Table(mapping, {});
    yield* table.entries(rowsOf(input, dialectOf(input.headText, mapping)));
    if (table.header) return;
    if (table.top.length === 0) throw unreadable('it is empty');
    if (input.headText.includes('\0')) throw unreadable('it is not text. Save it as CSV (UTF-8), xlsx or JSON Lines.');
    throw noTextColumn(table.top.map(namesIn), mapping);
  },
};

/** The right separator is the one that reveals the best header. */
function dialectOf(head: string, mapping: Mapping): Options {
  const trials = SEPARATORS.map((delimiter) => {
    const rows = head
      .split(/[\r\n]+/, 200)
      .map((text, line) => ({ line, cells: text.split(delimiter) }))
      .filter(({ cells }) => cells.some((cell) => cell.trim()));
    const header = headerAmong(rows, mapping);
    return { delimiter, score: header?.score ?? 0, cells: rows[header?.at ?? 0]?.cells ?? [] };
  });
  const { delimiter, score, cells } = trials.reduce((best, trial) =>
    (trial.score - best.score || trial.cells.length - best.cells.length) > 0 ? trial : best,
  );
  return {
    delimiter: score > 0 && cells.length === 1 ? NO_SEPARATOR : delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    ignore_last_delimiters: fileLimits.columns + 1,
    // Spaces at the start of a cell are its own, unless the header shows that they follow every separator.
    ltrim: delimiter !== '\t' && cells[1]?.startsWith(' ') === true,
  };
}

async function* rowsOf(input: Input, dialect: Options): AsyncGenerator<(TableRow | Problem)[]> {
  const splitter = new Splitter(dialect);
  let waiting = '';
  let retryAt = 0;
  for await (const block of wholeLines(input)) {
    waiting += block;
    // Doubling keeps a very long cell from being parsed again with every block.
    if (waiting.length < retryAt) continue;
    const { rows, rest } = splitter.split(waiting, false);
    [waiting, retryAt] = [rest, Math.min(2 * rest.length, fileLimits.rowCharacters + 1)];
    yield rows;
  }
  yield splitter.split(waiting, !input.failure).rows;
}

/** Left to itself, the parser would let an unclosed quote swallow the rows after it. Here it costs one line. */
class Splitter {
  readonly #dialect: Options;
  #line = 1;
  #endlessQuotes = 0;

  constructor(dialect: Options) {
    this.#dialect = dialect;
  }

  /** `rest` is a last row whose quoted cell may go on in the next block. */
  split(text: string, isLast: boolean): { rows: (TableRow | Problem)[]; rest: string } {
    const rows: (TableRow | Problem)[] = [];
    let bytes = Buffer.from(text);
    while (bytes.length > 0) {
      const { used, fault } = this.#parse(bytes, rows);
      bytes = bytes.subarray(used);
      if (!fault) break;
      let reason = UNCLOSED;
      if (fault.code === 'CSV_QUOTE_NOT_CLOSED') {
        if (!isLast && bytes.toString().length <= fileLimits.rowCharacters) break;
        if (!isLast) reason = `${TOO_LONG}, or ${UNCLOSED}`;
        if (++this.#endlessQuotes > MAX_ENDLESS_QUOTES)
          throw unreadable(`in many rows up to line ${this.#line}, ${UNCLOSED}`);
      }
      rows.push({ line: this.#line++, reason });
      bytes = bytes.subarray(bytes.indexOf('\n') + 1);
    }
    return { rows, rest: bytes.toString() };
  }

  /** Adds rows up to the first fault. */
  #parse(bytes: Buffer, rows: (TableRow | Problem)[]): { used: number; fault?: CsvError } {
    const firstLine = this.#line;
    let used = 0;
    try {
      parse(bytes, {
        ...this.#dialect,
        relax_quotes: true,
        on_record: (cells: string[], { bytes: end, lines }) => {
          // A cell that wrongly ran on keeps its opening quote. A strict parse tells it from one that is meant so.
          if (cells.some((cell) => cell.startsWith('"') && cell.includes('\n'))) {
            parse(bytes.subarray(used, end), this.#dialect);
          }
          rows.push(rowOf(cells, this.#line));
          [used, this.#line] = [end, firstLine + lines];
          return null;
        },
      });
      return { used: bytes.length };
    } catch (error) {
      if (error instanceof CsvError) return { used, fault: error };
      throw error;
    }
  }
}

function rowOf(cells: string[], line: number): TableRow | Problem {
  if (cells.length > fileLimits.columns) return { line, reason: `the row has more than ${fileLimits.columns} columns` };
  return cells.some((cell) => cell.includes(OVERLONG)) ? { line, reason: TOO_LONG } : { line, cells };
}
