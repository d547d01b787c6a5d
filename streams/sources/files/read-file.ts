import { Mistake } from '../../../processors/mistake.ts';
import { mappingOf } from './columns.ts';
import { csv } from './csv.ts';
import { type Format, unreadable } from './format.ts';
import { Input } from './input.ts';
import { Interpreter, type Row } from './interpreter.ts';
import { json } from './json.ts';
import { jsonLines } from './json-lines.ts';
import { xlsx } from './xlsx.ts';

export type { Row };

export interface ReadOptions {
  /** The zone of times that name none. */
  zone: string;
  /** What `昨天 12:30` is relative to. */
  now: number;
  /** For rows that name no source. The default is the platform that the export is from, or else `import`. */
  source?: string | undefined;
  /** The column of each field whose column is not recognised, or `-` to leave the field out. */
  columns?: Record<string, string> | undefined;
  onProgress?(fraction: number): void;
}

/** The first that recognises a file reads it. */
const formats: readonly Format[] = [xlsx, json, jsonLines, csv];

export function formatOf(input: Input): Format {
  return formats.find((candidate) => candidate.recognises(input)) ?? csv;
}

/** Files that people bring by mistake, by their first bytes. */
const strangers: Record<string, string> = {
  d0cf11e0: 'it is an old .xls workbook, or one with a password. Save it as xlsx with no password, or as CSV.',
  '25504446': 'it is a PDF. Export the rows as CSV, xlsx or JSON Lines.',
  '52617221': 'it is a RAR archive. Unpack it first.',
  '377abcaf': 'it is a 7z archive. Unpack it first.',
};

/** How much of a file is seen before its columns are judged and the order of day and month is settled. */
const FIRST_BATCH = { rows: 1000, chunks: 64 };

/**
 * Reads a file's messages in batches. A row that cannot be read gives its reason, and the rest go on. A fault in
 * the file as a whole throws a `Mistake`, after whatever could be read.
 */
export async function* readMessages(file: string, options: ReadOptions): AsyncIterable<Row[]> {
  const mapping = mappingOf(options.columns ?? {});
  const interpreter = new Interpreter(file, mapping, options);
  await using input = await Input.open(file);
  try {
    const stranger = strangers[input.head.toString('hex', 0, 4)];
    if (stranger) throw unreadable(stranger);
    const format = formatOf(input);
    let isFirst = true;
    for await (const entries of withLongFirstBatch(format.read(input, mapping))) {
      if (isFirst) interpreter.check(entries);
      isFirst = false;
      options.onProgress?.(input.progress);
      if (entries.length > 0) yield interpreter.rowsOf(entries);
    }
    if (input.failure) throw input.failure;
    options.onProgress?.(1);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    // A file that is cut short also looks malformed, which is not the cause.
    throw new Mistake(error.code, `Cannot read ${file}: ${(input.failure ?? error).message}`);
  }
}

async function* withLongFirstBatch<T>(batches: AsyncIterable<T[]>): AsyncGenerator<T[]> {
  let first: T[][] | undefined = [];
  let rows = 0;
  try {
    for await (const batch of batches) {
      if (!first) yield batch;
      else if (batch.length > 0) {
        rows += batch.length;
        if (first.push(batch) < FIRST_BATCH.chunks && rows < FIRST_BATCH.rows) continue;
        const joined = first.flat();
        first = undefined;
        yield joined;
      }
    }
  } finally {
    // This runs before an error passes on, so the rows ahead of a fault are not lost.
    if (first) yield first.flat();
  }
}
