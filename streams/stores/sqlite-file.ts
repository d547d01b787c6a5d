import type { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { migrate, openSqlite } from '../sqlite.ts';

const SQLITE_BUSY = 5;
const ATTEMPTS = 100;
const PAUSE_MS = 50;

/** Turning a new file to WAL does not wait for a lock, so one of two threads that create it together may be refused. */
async function openInTurn(file: string): Promise<DatabaseSync> {
  for (let attempt = 1; ; attempt++) {
    try {
      return openSqlite(file);
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY || attempt === ATTEMPTS) throw error;
      await sleep(PAUSE_MS);
    }
  }
}

/** Closes a file that cannot be migrated, because the caller will try again for as long as it runs. */
export async function openMigrated(file: string, steps: readonly string[]): Promise<DatabaseSync> {
  using unlessMigrated = new DisposableStack();
  const db = unlessMigrated.use(await openInTurn(file));
  migrate(db, steps);
  unlessMigrated.move();
  return db;
}
