import { hash } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { openSqlite, transact } from '../sqlite.ts';

const migrations = [
  `CREATE TABLE files (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
   CREATE TABLE held (digest BLOB PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE)
     STRICT, WITHOUT ROWID;
   CREATE INDEX held_by_file ON held (file)`,
];

const digestOf = (key: string) => hash('sha256', key, 'buffer').subarray(0, 16);

/**
 * What this crawler has archived, and in which file, so that it stores nothing twice and need not wait for the tables.
 * Losing it costs one more copy of each page that is read again.
 */
export class Ledger {
  readonly #file: string;
  #opened: DatabaseSync | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  /** Opened on first use, where a failure is reported and stops nothing else. */
  get #db(): DatabaseSync {
    if (!this.#opened) {
      this.#opened = openSqlite(this.#file, migrations);
      this.#opened.exec('PRAGMA synchronous = NORMAL');
    }
    return this.#opened;
  }

  unheld<Item extends { key: string }>(items: Item[]): Item[] {
    const find = this.#db.prepare('SELECT 1 FROM held WHERE digest = ?');
    return items.filter(({ key }) => !find.get(digestOf(key)));
  }

  note(file: string, items: { key: string }[]): void {
    const db = this.#db;
    transact(db, () => {
      db.prepare('INSERT OR IGNORE INTO files (name) VALUES (?)').run(file);
      const hold = db.prepare('INSERT OR REPLACE INTO held SELECT ?, number FROM files WHERE name = ?');
      for (const { key } of items) hold.run(digestOf(key), file);
    });
  }

  files(): string[] {
    return Array.from(this.#db.prepare('SELECT name FROM files').all(), ({ name }) => String(name));
  }

  /** For a file that has gone missing: what it held is archived anew, and its name is kept until it expires. */
  release(file: string): void {
    this.#db.prepare('DELETE FROM held WHERE file = (SELECT number FROM files WHERE name = ?)').run(file);
  }

  forget(file: string): void {
    this.#db.prepare('DELETE FROM files WHERE name = ?').run(file);
  }

  close(): void {
    this.#opened?.close();
  }
}
