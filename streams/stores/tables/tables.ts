import type { Expression, ExpressionBuilder, InsertQueryBuilder, InsertResult, Kysely, SqlBool } from 'kysely';
import { type Key, keys, type Row, rowKey, type Schema, type Table } from './schema.ts';

type AnyTable = Record<string, Row>;
export type Insert = InsertQueryBuilder<AnyTable, string, InsertResult>;

/** All that differs between the databases once they are open. */
export interface Dialect {
  /** Cuts rows into runs that each fit one statement. */
  split(rows: Row[]): Iterable<Row[]>;
  /** Where the key is taken, sets these columns instead. With none, it only locks the row. */
  onDuplicate(insert: Insert, key: readonly [string, ...string[]], columns: string[]): Insert;
}

const KEYS_PER_STATEMENT = 500;

/** Bulk reads and writes by primary key, the same in SQLite and MySQL. */
export class Tables {
  readonly query: Kysely<Schema>;
  readonly #anyTable: Kysely<AnyTable>;
  readonly #dialect: Dialect;

  constructor(query: Kysely<Schema>, dialect: Dialect) {
    this.query = query;
    this.#anyTable = query as unknown as Kysely<AnyTable>;
    this.#dialect = dialect;
  }

  transact<T>(work: (tables: Tables) => Promise<T>): Promise<T> {
    return this.query.transaction().execute((query) => work(new Tables(query, this.#dialect)));
  }

  /** The last row with a key wins. */
  async upsert<Name extends Table>(table: Name, rows: Schema[Name][]): Promise<void> {
    const key: readonly string[] = keys[table];
    const others = Object.keys(rows[0] ?? {}).filter((column) => !key.includes(column));
    await this.#insert(table, rows, others);
  }

  /** The first row with a key wins. */
  insertNew<Name extends Table>(table: Name, rows: Schema[Name][]): Promise<void> {
    return this.#insert(table, rows, []);
  }

  /**
   * The row with a key that `compare` puts highest wins, or the last of equals. Call it in a transaction, which then
   * holds those keys. Returns each key's best new row beside the row held before, or itself if there was none.
   */
  async keepBest<Name extends Table>(
    table: Name,
    rows: Schema[Name][],
    compare: (a: Schema[Name], b: Schema[Name]) => number,
  ): Promise<{ offered: Schema[Name]; held: Schema[Name] }[]> {
    const best = new Map<string, Schema[Name]>();
    for (const row of rows) {
      const key = rowKey(table, row);
      if (compare(row, best.get(key) ?? row) >= 0) best.set(key, row);
    }
    // Inserting first takes the locks: a row that does not exist yet cannot be locked by reading it.
    await this.insertNew(table, [...best.values()]);
    const pairs = (await this.#find(table, [...best.values()])).map((row) => {
      const held = row as Schema[Name];
      return { offered: best.get(rowKey(table, held)) ?? held, held };
    });
    const better = pairs.filter(({ offered, held }) => compare(offered, held) >= 0 && differ(offered, held));
    await this.upsert(
      table,
      better.map(({ offered }) => offered),
    );
    return pairs;
  }

  find<Name extends Table>(table: Name, wanted: Key<Name>[]): Promise<Schema[Name][]> {
    return this.#find(table, wanted) as Promise<Schema[Name][]>;
  }

  async delete<Name extends Table>(table: Name, unwanted: Key<Name>[]): Promise<void> {
    for (const filter of keyFilters(table, unwanted))
      await this.#anyTable.deleteFrom<string>(table).where(filter).execute();
  }

  /** The next rows in key order. */
  async page<Name extends Table>(table: Name, after: Row | undefined, size: number): Promise<Schema[Name][]> {
    let sorted = this.#anyTable.selectFrom<string>(table).selectAll().limit(size);
    for (const column of keys[table]) sorted = sorted.orderBy(column);
    if (!after) return (await sorted.execute()) as Schema[Name][];
    // One range for each column of the key: no single condition lets both SQLite and MariaDB seek in the index.
    const ranges = [];
    for (const column of keys[table]) {
      ranges.unshift(sorted.where(column, '>', after[column] ?? null));
      sorted = sorted.where(column, '=', after[column] ?? null);
    }
    for (const range of ranges) {
      const rows = await range.execute();
      if (rows.length > 0) return rows as Schema[Name][];
    }
    return [];
  }

  close(): Promise<void> {
    return this.query.destroy();
  }

  async #insert(table: Table, rows: Row[], overwritten: string[]): Promise<void> {
    // Writers that all lock rows in one order cannot deadlock.
    const key = keys[table];
    for (const run of this.#dialect.split(rows.toSorted((a, b) => compareKeys(key, a, b)))) {
      await this.#dialect.onDuplicate(this.#anyTable.insertInto<string>(table).values(run), key, overwritten).execute();
    }
  }

  async #find(table: Table, wanted: Row[]): Promise<Row[]> {
    const found = [];
    for (const filter of keyFilters(table, wanted)) {
      found.push(...(await this.#anyTable.selectFrom<string>(table).selectAll().where(filter).execute()));
    }
    return found;
  }
}

function differ(a: Row, b: Row): boolean {
  return Object.keys(a).some((column) => a[column] !== b[column]);
}

function compareKeys(key: readonly string[], a: Row, b: Row): number {
  for (const column of key) if (a[column] !== b[column]) return String(a[column]) < String(b[column]) ? -1 : 1;
  return 0;
}

/** Conditions of the form `source = ? AND id IN (…)` that together select these keys. */
function* keyFilters(
  table: Table,
  rows: Row[],
): Iterable<(where: ExpressionBuilder<AnyTable, string>) => Expression<SqlBool>> {
  const scope: string[] = keys[table].slice(0, -1);
  const last = keys[table].at(-1) as string;
  for (const group of Map.groupBy(rows, (row) => JSON.stringify(scope.map((column) => row[column]))).values()) {
    for (let start = 0; start < group.length; start += KEYS_PER_STATEMENT) {
      const names = group.slice(start, start + KEYS_PER_STATEMENT).map((row) => row[last] ?? null);
      yield (where) =>
        where.and([...scope.map((column) => where(column, '=', group[0]?.[column] ?? null)), where(last, 'in', names)]);
    }
  }
}
