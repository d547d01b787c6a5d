import { Mistake } from '../../../processors/mistake.ts';
import { fileLimits } from '../limits.ts';
import type { Mapping } from './columns.ts';
import type { Input } from './input.ts';

/** One row of a table or one JSON object, not yet interpreted. */
export interface Entry {
  line: number;
  names: readonly string[];
  cells: readonly unknown[];
  /** Set for a row of a table, which a spreadsheet may have had its way with. */
  table?: TableInfo;
}

export interface TableInfo {
  sheet?: string;
  /** Whether dates are counted in days from 1904, as in old Mac workbooks. */
  from1904?: boolean;
}

/** A row that could not be read. */
export interface Problem {
  line: number;
  reason: string;
}

export interface Format {
  recognises(input: Input): boolean;
  read(input: Input, mapping: Mapping): AsyncIterable<(Entry | Problem)[]>;
}

export const TOO_LONG = `the row is longer than the limit of ${fileLimits.rowCharacters} characters`;

/** Why a whole file cannot be read. `readMessages` puts the file's name in front. */
export function unreadable(cause: string): Mistake {
  return new Mistake('unreadable_file', cause);
}

export function onSheet(table: TableInfo | undefined, reason: string): string {
  return table?.sheet ? `sheet "${table.sheet}": ${reason}` : reason;
}
