import { randomUUID } from 'node:crypto';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { openSqlite, transact } from '../../sqlite.ts';
import type { StateChange } from '../log.ts';
import { createStateTable, moveValuesOutOfKeys, StateStore } from '../state-store.ts';
import { TOMBSTONE_MS } from './topics.ts';

const migrations = [
  `CREATE TABLE copies (
     task TEXT PRIMARY KEY, changelog TEXT NOT NULL, position INTEGER NOT NULL, saved_at INTEGER NOT NULL,
     owner TEXT NOT NULL);
   ${createStateTable}`,
  moveValuesOutOfKeys,
];

export function openStateCache(file: string): DatabaseSync {
  const db = openSqlite(file, migrations);
  // What a power cut takes from the end of it is read again from the changelog.
  db.exec('PRAGMA synchronous = NORMAL');
  return db;
}

/** The local copy of one task's changelog. */
export class StateCopy {
  readonly state: StateStore;
  readonly #db: DatabaseSync;
  readonly #task: string;
  readonly #owner = randomUUID();
  readonly #advance: StatementSync;

  constructor(db: DatabaseSync, groupId: string, partition: number) {
    this.state = new StateStore(db, groupId, partition);
    this.#db = db;
    this.#task = `${groupId}/${partition}`;
    this.#advance = db.prepare('UPDATE copies SET position = ?, saved_at = ? WHERE task = ? AND owner = ?');
  }

  /** Takes the copy over, empties it unless it can be continued from this changelog, and returns where to read from. */
  claim(changelog: string, end: number): number {
    return transact(this.#db, () => {
      const kept = this.#db
        .prepare(
          `UPDATE copies SET owner = ? WHERE task = ? AND changelog = ? AND position <= ? AND saved_at > ?
           RETURNING position`,
        )
        .get(this.#owner, this.#task, changelog, end, Date.now() - TOMBSTONE_MS / 2);
      if (kept) return Number(kept.position);
      this.state.clear();
      this.#db.prepare('INSERT OR REPLACE INTO copies VALUES (?, ?, 0, 0, ?)').run(this.#task, changelog, this.#owner);
      return 0;
    });
  }

  apply(changes: readonly StateChange[], position: number): void {
    transact(this.#db, () => {
      // Processes may share the file, and a stalled one must not put old values over its successor's.
      if (this.#advance.run(position, Date.now(), this.#task, this.#owner).changes === 0)
        throw new Error(`Another process has taken over the state of ${this.#task}`);
      this.state.apply(changes);
    });
  }
}
