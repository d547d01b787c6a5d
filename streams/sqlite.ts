import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;
const LOCK_WAIT_MS = 30_000;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/** Not a `Mistake`, for which a sink would give up on the record that it was writing. */
class UnusableFile extends Error {
  override readonly name = 'UnusableFile';
}

export function isBusy(error: unknown): boolean {
  // The high bits say what it is busy with, such as recovering after a crash.
  return (Number((error as { errcode?: number }).errcode) & 0xff) === SQLITE_BUSY;
}

/**
 * Opens a file that several threads and processes share, and runs the migrations that it has not had yet. A released
 * migration never changes: add another. Commits are synced, since other files record them as done.
 */
export function openSqlite(file: string, migrations: readonly string[]): DatabaseSync {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  using unlessReady = new DisposableStack();
  const db = unlessReady.use(new DatabaseSync(file, { timeout: LOCK_WAIT_MS }));
  // A new file is its owner's alone, whatever the folder allows. Its journals take the same mode.
  if (statSync(file).size === 0) chmodSync(file, 0o600);
  try {
    runWhenFree(db, 'PRAGMA journal_mode = WAL');
    // Always securely, since a write may move a row and leave a copy behind, long before a user deletes it.
    db.exec('PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON');
    migrate(db, migrations);
  } catch (error) {
    if (![SQLITE_CORRUPT, SQLITE_NOTADB].includes((error as { errcode: number }).errcode)) throw error;
    throw new UnusableFile(`${file} is damaged. Restore it from a backup, or move it away to start it afresh.`);
  }
  unlessReady.move();
  return db;
}

const reading = new WeakSet<DatabaseSync>();

/**
 * Has the reads from now until the thread next waits share one snapshot. Each would otherwise take a file lock, and find
 * its page cache emptied by any other thread's commit.
 */
export function readTogether(db: DatabaseSync): void {
  if (db.isTransaction) return;
  db.exec('BEGIN');
  reading.add(db);
  queueMicrotask(() => endReading(db));
}

function endReading(db: DatabaseSync): void {
  if (reading.delete(db) && db.isOpen && db.isTransaction) db.exec('COMMIT');
}

export function transact<T>(db: DatabaseSync, work: () => T): T {
  endReading(db);
  // Taking the write lock first lets us wait for it. An upgrade from reading would fail at once.
  runWhenFree(db, 'BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

/** Asks for the write lock each millisecond. SQLite's own wait backs off, and would sleep on after the lock is free. */
function runWhenFree(db: DatabaseSync, statement: string): void {
  db.exec('PRAGMA busy_timeout = 0');
  try {
    for (const deadline = performance.now() + LOCK_WAIT_MS; ; Atomics.wait(neverWoken, 0, 0, 1)) {
      try {
        return db.exec(statement);
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
      }
    }
  } finally {
    db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

function migrate(db: DatabaseSync, steps: readonly string[]): void {
  const version = (): number => Number(db.prepare('PRAGMA user_version').get()?.user_version);
  if (version() === steps.length) return;
  transact(db, () => {
    if (version() > steps.length) {
      throw new UnusableFile(`${db.location()} was written by a newer Tingfeng. Upgrade to open it.`);
    }
    for (const step of steps.slice(version())) db.exec(step);
    db.exec(`PRAGMA user_version = ${steps.length}`);
  });
}
