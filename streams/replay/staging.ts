import type { DatabaseSync } from 'node:sqlite';
import type { Membership } from '../../topics/hotspots.ts';
import { messageKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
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
      CREATE TABLE messages (key TEXT NOT NULL UNIQUE, message TEXT NOT NULL);
      CREATE TABLE memberships (key TEXT NOT NULL PRIMARY KEY, hotspot TEXT) WITHOUT ROWID;
      CREATE INDEX memberships_by_hotspot ON memberships (hotspot)`);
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

  /** Up to `most` messages, evenly spread over time, oldest first. The order of the files has no say in it. */
  sample(most: number): Draft[] {
    const rows = this.#db.prepare(`
      WITH places AS (SELECT rowid AS row, row_number() OVER (ORDER BY time, key) AS place FROM drafts)
      SELECT draft FROM places CROSS JOIN drafts ON drafts.rowid = row
      WHERE place * ?1 % (SELECT count(*) FROM drafts) < ?1 ORDER BY place`);
    return rows.all(BigInt(most)).map(({ draft }) => JSON.parse(draft as string));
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

  /** Keeps what analysis made of each draft. The last wins. */
  keepMessages(messages: readonly Message[]): void {
    const insert = this.#db.prepare('INSERT OR REPLACE INTO messages VALUES (?, ?)');
    transact(this.#db, () => {
      for (const message of messages) insert.run(messageKey(message), JSON.stringify(message));
    });
  }

  /** Keeps each message's last membership in one monitor. */
  keepMemberships(memberships: readonly Membership[]): void {
    const insert = this.#db.prepare('INSERT OR REPLACE INTO memberships VALUES (?, ?)');
    transact(this.#db, () => {
      for (const { message, hotspot } of memberships) insert.run(message, hotspot);
    });
  }

  /** How many messages name each hotspot. */
  memberCounts(): [hotspot: string, count: number][] {
    const counts = 'SELECT hotspot, count(*) AS count FROM memberships WHERE hotspot NOT NULL GROUP BY hotspot';
    return this.#db
      .prepare(counts)
      .all()
      .map(({ hotspot, count }) => [String(hotspot), Number(count)]);
  }

  *membersOf(hotspot: string): Generator<Message> {
    const rows = this.#db.prepare('SELECT message FROM memberships JOIN messages USING (key) WHERE hotspot = ?');
    for (const { message } of rows.iterate(hotspot)) yield JSON.parse(message as string);
  }

  *messagesInFileOrder(): Generator<[message: Message, hotspot: string | null]> {
    // CROSS JOIN keeps the drafts outermost, so that nothing has to be sorted.
    const rows = this.#db.prepare(`SELECT message, hotspot FROM drafts
      CROSS JOIN messages USING (key) LEFT JOIN memberships USING (key) ORDER BY drafts.rowid`);
    rows.setReturnArrays(true);
    for (const [message, hotspot] of rows.iterate() as Iterable<unknown> as Iterable<[string, string | null]>) {
      yield [JSON.parse(message), hotspot];
    }
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }
}
