import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Opens a file that several threads and processes share. Commits are synced, since other files record them as done. */
export function openSqlite(file: string): DatabaseSync {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const db = new DatabaseSync(file, { timeout: 30_000 });
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864');
  return db;
}

export function transact<T>(db: DatabaseSync, work: () => T): T {
  // Taking the write lock first lets SQLite wait for it. An upgrade from reading would fail at once.
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

/** Runs the steps that the file has not had yet. A released step never changes: add another. */
export function migrate(db: DatabaseSync, steps: readonly string[]): void {
  const version = (): number => Number(db.prepare('PRAGMA user_version').get()?.user_version);
  if (version() === steps.length) return;
  transact(db, () => {
    if (version() > steps.length)
      throw new Error(`${db.location()} was written by a newer Tingfeng. Upgrade to open it.`);
    for (const step of steps.slice(version())) db.exec(step);
    db.exec(`PRAGMA user_version = ${steps.length}`);
  });
}
