import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  sql,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import { openSqlite } from '../../sqlite.ts';
import { migrationSteps } from './migrations.ts';
import type { Schema } from './schema.ts';
import { type Dialect, Tables } from './tables.ts';

const ROWS_PER_STATEMENT = 100;

const steps = migrationSteps({
  integer: 'INTEGER',
  text: 'TEXT',
  name: () => 'TEXT',
  table: 'STRICT',
  narrowTable: 'STRICT, WITHOUT ROWID',
});

const dialect: Dialect = {
  *split(rows) {
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      yield rows.slice(start, start + ROWS_PER_STATEMENT);
    }
  },
  onDuplicate: (insert, key, columns) =>
    insert.onConflict((conflict) =>
      columns.length === 0
        ? conflict.doNothing()
        : conflict
            .columns(key)
            .doUpdateSet(Object.fromEntries(columns.map((column) => [column, sql`excluded.${sql.id(column)}`]))),
    ),
};

type Statement = ReturnType<SqliteDatabase['prepare']>;

function prepare(db: DatabaseSync, text: string): Statement {
  // Read as a number, 2^53 would be refused.
  const statement = db.prepare(text, { readBigInts: true });
  const all = (values: readonly unknown[]) => {
    const rows = statement.all(...(values as SQLInputValue[]));
    for (const row of rows) {
      for (const column in row) if (typeof row[column] === 'bigint') row[column] = Number(row[column]);
    }
    return rows;
  };
  return {
    reader: statement.columns().length > 0,
    all,
    iterate: (values) => all(values).values(),
    run: (values) => statement.run(...(values as SQLInputValue[])),
  };
}

/** Gives `node:sqlite` the shape that Kysely expects. */
function adapt(db: DatabaseSync): SqliteDatabase {
  // One for a hundred rows takes longer to compile than to run, and holds much memory until it is collected.
  const statements = new LRUCache<string, Statement>({ max: 32, memoMethod: (text) => prepare(db, text) });
  return {
    close: () => db.close(),
    get inTransaction() {
      return db.isTransaction;
    },
    prepare: (text) => statements.memo(text),
  };
}

/** By file, the end of this thread's queue. Waiting for SQLite's lock would block the very thread that holds it. */
const queues = new Map<string | null, Promise<void>>();

class QueueingDriver extends SqliteDriver {
  readonly #file: string | null;
  #endTurn = (): void => {};

  constructor(db: DatabaseSync) {
    super({ database: adapt(db) });
    this.#file = db.location();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const ahead = queues.get(this.#file);
    const turn = Promise.withResolvers<void>();
    queues.set(this.#file, turn.promise);
    await ahead;
    this.#endTurn = turn.resolve;
    return super.acquireConnection();
  }

  override async releaseConnection(): Promise<void> {
    this.#endTurn();
  }

  /** Takes the write lock first, which SQLite can wait for. An upgrade from reading would fail at once. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('BEGIN IMMEDIATE'));
  }

  /** Lets the work that is under way finish. */
  override async destroy(): Promise<void> {
    await queues.get(this.#file);
    await super.destroy();
  }
}

export async function openTables(file: string): Promise<Tables> {
  const db = openSqlite(file, steps);
  const sqlite = Object.assign(new SqliteDialect({ database: adapt(db) }), {
    createDriver: () => new QueueingDriver(db),
  });
  const query = new Kysely<Schema>({ dialect: sqlite });
  // Kysely closes only a database that it has used.
  await sql`SELECT 1`.execute(query);
  return new Tables(query, dialect);
}
