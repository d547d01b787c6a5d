import type { DatabaseSync } from 'node:sqlite';
import { migrate, openSqlite } from '../sqlite.ts';

/** Closes a file that cannot be migrated, because the caller will try again for as long as it runs. */
export function openMigrated(file: string, steps: readonly string[]): DatabaseSync {
  using unlessMigrated = new DisposableStack();
  const db = unlessMigrated.use(openSqlite(file));
  migrate(db, steps);
  unlessMigrated.move();
  return db;
}
