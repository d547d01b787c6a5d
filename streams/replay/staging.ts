import type { DatabaseSync } from 'node:sqlite';
import { messageKey } from '../../topics/message-fields.ts';
import type { Draft } from '../sources/draft.ts';
import { openSqlite, transact } from '../sqlite.ts';

/** Holds the messages of some files on disk, because files come in any order and may be larger than memory. */
export class Staging implements Disposable {
  readonly #db: DatabaseSync;

  constructor(file: string) {
    this.#db = openSqlite(file, []);
    this.#db.exec(`
      PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;
      CREATE TABLE drafts (key TEXT NOT NULL UNIQUE, time INTEGER, draft TEXT NOT NULL);
      CREATE TABLE notes (subject TEXT NOT NULL, key TEXT NOT NULL, note TEXT, UNIQUE (subject, key))`);
  }

  /** A message that comes again keeps its first place and takes its last content. */
  add(drafts: readonly Draft[]): void {
    const upsert = this.#db.prepare(
      'INSERT INTO drafts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET time = coalesce(excluded.time, time), draft = excluded.draft',
    );
    transact(this.#db, () => {
      for (const draft of drafts) upsert.run(messageKey(draft), draft.time, JSON.stringify(draft));
    });
  }

  *inFileOrder(): Generator<Draft> {
    for (const { time, draft } of this.#db.prepare('SELECT time, draft FROM drafts ORDER BY rowid').iterate()) {
      yield { ...JSON.parse(draft as string), time };
    }
  }

  /** Oldest first. A message with no time, or one after `now`, comes at the latest real time, and so moves no clock. */
  *inTimeOrder(now: number): Generator<{ at: number; draft: Draft }> {
    const latest = this.#db.prepare('SELECT max(time) AS time FROM drafts WHERE time <= ?').get(now)?.time ?? now;
    const sorted = this.#db.prepare(
      'SELECT min(coalesce(time, ?1), ?1) AS at, time, draft FROM drafts ORDER BY at, key',
    );
    for (const { at, time, draft } of sorted.iterate(latest)) {
      yield { at: Number(at), draft: { ...JSON.parse(draft as string), time } };
    }
  }

  /** Keeps one thing learnt about each of some messages. A later note on the same subject replaces the earlier. */
  note(subject: string, notes: readonly (readonly [key: string, note: string | null])[]): void {
    const insert = this.#db.prepare('INSERT OR REPLACE INTO notes VALUES (?, ?, ?)');
    transact(this.#db, () => {
      for (const [key, note] of notes) insert.run(subject, key, note);
    });
  }

  /** How many messages have each note on a subject. */
  tally(subject: string): [note: string | null, count: number][] {
    const rows = this.#db.prepare('SELECT note, count(*) AS count FROM notes WHERE subject = ? GROUP BY note');
    return rows.all(subject).map(({ note, count }) => [note as string | null, Number(count)]);
  }

  /** Each message's notes on two subjects, in the order of the files. */
  *notesInFileOrder(first: string, second: string): Generator<[string | null, string | null]> {
    const noteOn = '(SELECT note FROM notes WHERE subject = ? AND notes.key = drafts.key)';
    const rows = this.#db.prepare(`SELECT ${noteOn}, ${noteOn} FROM drafts ORDER BY rowid`);
    rows.setReturnArrays(true);
    yield* rows.iterate(first, second) as Iterable<unknown> as Iterable<[string | null, string | null]>;
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }
}
