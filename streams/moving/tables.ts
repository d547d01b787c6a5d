import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Kysely } from 'kysely';
import type { Settings } from '../settings/settings.ts';
import { Connection } from '../stores/connection.ts';
import { openTables as openMysql } from '../stores/tables/mysql.ts';
import { openTables as openSqliteTables } from '../stores/tables/sqlite.ts';
import type { Tables } from '../stores/tables/tables.ts';
import { batchesOf, checkCount, type Report } from './part.ts';

type Row = Record<string, unknown>;
type Query = Kysely<Record<string, Row>>;

/** So that no statement keeps the server silent for long. */
const DELETED_AT_ONCE = 10_000;

const queryOf = ({ query }: Tables): Query => query as unknown as Query;

/** Does the work on a migrated database, whose errors then hold no password. */
async function withTables<T>({ tables: url, data }: Settings, work: (query: Query) => Promise<T>): Promise<T> {
  const connection = url
    ? Connection.toServer('MySQL', url, openMysql)
    : new Connection(join(data, 'tables.db'), openSqliteTables);
  try {
    return await connection.use((tables) => work(queryOf(tables)));
  } finally {
    await connection.close();
  }
}

/** Whatever the migrations have made, each table after those that it refers to. */
function tablesIn(db: DatabaseSync): string[] {
  const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'");
  const parents = db.prepare('SELECT "table" AS name FROM pragma_foreign_key_list(?1) WHERE "table" != ?1');
  const withParents = ({ name }: Row): string[] => [
    ...parents.all(name as string).flatMap(withParents),
    name as string,
  ];
  return [...new Set(names.all().flatMap(withParents))];
}

async function countOf(query: Query, table: string): Promise<number> {
  const counting = query.selectFrom(table).select(({ fn }) => fn.countAll().as('count'));
  return Number((await counting.executeTakeFirstOrThrow()).count);
}

export async function isOccupied(from: Settings, to: Settings): Promise<boolean> {
  // Migrations put in the built-in roles, so a new database is not quite empty.
  const fresh = { ...from, data: join(from.data, 'fresh') };
  return withTables(fresh, (untouched) =>
    withTables(to, async (target) => {
      for (const { name } of await untouched.introspection.getTables())
        if ((await countOf(target, name)) !== (await countOf(untouched, name))) return true;
      return false;
    }),
  );
}

async function empty(target: Query, table: string, isServer: boolean): Promise<void> {
  const all = target.deleteFrom(table);
  const some = isServer ? all.limit(DELETED_AT_ONCE) : all;
  while ((await some.executeTakeFirstOrThrow()).numDeletedRows > 0);
}

/** Kysely would read a whole SQLite table into memory. */
function* rowsIn(db: DatabaseSync, table: string): Iterable<Row> {
  // Read as a number, 2^53 would be refused.
  yield* db.prepare(`SELECT * FROM "${table}"`, { readBigInts: true }).iterate();
}

const bytesOf = (row: Row): number =>
  Object.values(row).reduce<number>((sum, value) => sum + (typeof value === 'string' ? 3 * value.length : 20), 0);

export function copy(from: Settings, to: Settings, report: Report): Promise<void> {
  return withTables(from, (whole) =>
    withTables(to, (target) =>
      // One snapshot, in which every row has the rows that it refers to.
      whole
        .transaction()
        .setIsolationLevel('repeatable read')
        .execute(async (source) => {
          using file = new DatabaseSync(join((from.tables ? to : from).data, 'tables.db'), { readOnly: true });
          const tables = tablesIn(file);
          for (const table of tables.toReversed()) await empty(target, table, Boolean(to.tables));
          let row = 0;
          for (const table of tables) {
            const rows = from.tables ? source.selectFrom(table).selectAll().stream() : rowsIn(file, table);
            for await (const batch of batchesOf(rows, bytesOf)) {
              await target.insertInto(table).values(batch).execute();
              report({ row: (row += batch.length) });
            }
            checkCount(table, await countOf(source, table), await countOf(target, table));
          }
        }),
    ),
  );
}
