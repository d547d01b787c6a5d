import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { databaseFiles } from '../moving/parts.ts';
import { transact } from '../sqlite.ts';

const WAIT_MS = 30_000;

/**
 * Opens a running monitor's databases, each in a transaction that goes on seeing this moment. The log is locked while
 * they begin, which takes milliseconds. So no offset in it is ahead of a store, and no store holds what it lacks. A
 * batch that a sink was in the middle of is written again, as after a crash.
 */
export function holdMoment(data: string, until: DisposableStack): Map<string, DatabaseSync> {
  const open = (name: string): DatabaseSync => new DatabaseSync(join(data, name), { timeout: WAIT_MS });
  using writer = open('log.db');
  return transact(writer, () => {
    const held = new Map<string, DatabaseSync>();
    for (const name of databaseFiles.filter((each) => existsSync(join(data, each)))) {
      const db = until.use(open(name));
      db.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
      held.set(name, db);
    }
    return held;
  });
}
