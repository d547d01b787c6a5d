import type { Connection } from '../connection.ts';
import type { Schema, Table } from './schema.ts';
import type { Tables } from './tables.ts';

const PAGE_ROWS = 200;

/** Reads a whole table a page at a time, holding nothing in the database while the reader works. */
export async function* scan<Name extends Table, Value>(
  connection: Connection<Tables>,
  table: Name,
  read: (page: Schema[Name][]) => Value[] | Promise<Value[]>,
): AsyncIterable<Value> {
  let page: Schema[Name][] = [];
  do {
    const last = page.at(-1);
    page = await connection.use((tables) => tables.page(table, last, PAGE_ROWS));
    yield* await read(page);
  } while (page.length > 0);
}
