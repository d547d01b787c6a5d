import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { readTogether } from '../sqlite.ts';
import type { StateChange, StateReader } from './log.ts';

export const createStateTable = `
  CREATE TABLE state (
    shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, due_at INTEGER, PRIMARY KEY (shelf, key)
  ) WITHOUT ROWID;
  CREATE INDEX state_due ON state (shelf, due_at) WHERE due_at IS NOT NULL;`;

/** With long values in the key's own tree, it grows deep and each write moves several of them. */
export const moveValuesOutOfKeys = `
  CREATE TABLE new_state (
    shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, due_at INTEGER, PRIMARY KEY (shelf, key));
  INSERT INTO new_state SELECT * FROM state;
  DROP TABLE state;
  ALTER TABLE new_state RENAME TO state;
  CREATE INDEX state_due ON state (shelf, due_at, key) WHERE due_at IS NOT NULL;`;

/** One task's state in SQLite: the record itself when embedded, and a copy of the changelog on Kafka. */
export class StateStore implements StateReader {
  readonly #db: DatabaseSync;
  readonly #task: string;
  readonly #sql: Record<'get' | 'entries' | 'due' | 'set' | 'delete' | 'clear', StatementSync>;

  constructor(db: DatabaseSync, group: string, partition: number) {
    this.#db = db;
    this.#task = `${group}/${partition}/`;
    this.#sql = {
      get: db.prepare('SELECT value FROM state WHERE shelf = ? AND key = ?'),
      entries: db.prepare('SELECT key, value FROM state WHERE shelf = ? ORDER BY key'),
      // Without the plus, SQLite compiles the statement again for each limit that is bound.
      due: db.prepare(
        'SELECT key, value, due_at AS dueAt FROM state WHERE shelf = ? AND due_at <= ? ORDER BY due_at, key LIMIT +?',
      ),
      set: db.prepare(
        'INSERT INTO state VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value, due_at = excluded.due_at',
      ),
      delete: db.prepare('DELETE FROM state WHERE shelf = ? AND key = ?'),
      clear: db.prepare('DELETE FROM state WHERE shelf >= ?1 AND shelf < ?1 || char(0x10ffff)'),
    };
  }

  get(table: string, key: string): string | undefined {
    readTogether(this.#db);
    return this.#sql.get.get(this.#task + table, key)?.value as string | undefined;
  }

  entries(table: string): { key: string; value: string }[] {
    return this.#sql.entries.all(this.#task + table) as { key: string; value: string }[];
  }

  due(table: string, now: number, limit: number): { key: string; value: string; dueAt: number }[] {
    return this.#sql.due.all(this.#task + table, now, limit) as { key: string; value: string; dueAt: number }[];
  }

  /** Call it inside the transaction that records how far the state has come. */
  apply(changes: readonly StateChange[]): void {
    for (const { table, key, value, dueAt } of changes) {
      if (value === null) this.#sql.delete.run(this.#task + table, key);
      else this.#sql.set.run(this.#task + table, key, value, dueAt);
    }
  }

  clear(): void {
    this.#sql.clear.run(this.#task);
  }
}
