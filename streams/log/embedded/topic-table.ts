import type { DatabaseSync, StatementSync } from 'node:sqlite';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { NewRecord, StoredRecord } from '../log.ts';

const BATCH_RECORDS = 2_000;
const BATCH_BYTES = 8 * 1024 * 1024;
/** Intake waits while a slice is removed. */
const SWEEP_RECORDS = 2_000;
const DAY = 86_400_000;

type Row = [offset: number, partition: number, key: string, value: Uint8Array | null];

/** One topic's records. Offsets count across its partitions, so one number says how far a group has come. */
export class TopicTable {
  readonly #topic: TopicInfo;
  readonly #sql: Record<
    'insert' | 'read' | 'end' | 'oldest' | 'expire' | 'compact' | 'bury' | 'change' | 'drop',
    StatementSync
  >;
  #compactedTo = 0;

  constructor(db: DatabaseSync, topic: TopicInfo) {
    const table = `"topic:${topic.name}"`;
    // AUTOINCREMENT keeps offsets growing after the table has been emptied.
    db.exec(`CREATE TABLE IF NOT EXISTS ${table} (
      offset INTEGER PRIMARY KEY AUTOINCREMENT, part INTEGER NOT NULL, at INTEGER NOT NULL, key TEXT NOT NULL, value BLOB)`);
    this.#topic = topic;
    this.#sql = {
      insert: db.prepare(`INSERT INTO ${table} (part, at, key, value) VALUES (?, ?, ?, ?)`),
      read: db.prepare(`SELECT offset, part, key, value FROM ${table} WHERE offset > ? LIMIT ${BATCH_RECORDS}`),
      end: db.prepare(`SELECT coalesce(max(offset), 0) AS offset FROM ${table}`),
      change: db.prepare(`UPDATE ${table} SET value = ? WHERE offset = ?`),
      drop: db.prepare(`DELETE FROM ${table} WHERE offset = ?`),
      // Records that a wrong clock dated far ahead are stepped over, or they would hold up all that came after.
      oldest: db.prepare(`SELECT max(offset) AS last FROM (
        SELECT offset, at FROM ${table} WHERE offset <= ? AND at < ? ORDER BY offset LIMIT ${SWEEP_RECORDS}) WHERE at < ?`),
      expire: db.prepare(`DELETE FROM ${table} WHERE offset <= ? AND at < ?`),
      compact: db.prepare(
        `DELETE FROM ${table} WHERE offset <= ? AND offset NOT IN (SELECT max(offset) FROM ${table} GROUP BY key)`,
      ),
      bury: db.prepare(`DELETE FROM ${table} WHERE offset <= ? AND value IS NULL AND at < ?`),
    };
    this.#sql.read.setReturnArrays(true);
  }

  insert({ partition, key, value }: NewRecord, now: number): void {
    this.#sql.insert.run(partition, now, key, value);
  }

  revise(offset: number, revised: Buffer | 'drop'): void {
    if (revised === 'drop') this.#sql.drop.run(offset);
    else this.#sql.change.run(revised, offset);
  }

  readAfter(after: number): StoredRecord[] {
    const batch: StoredRecord[] = [];
    let bytes = 0;
    for (const [offset, partition, key, blob] of this.#sql.read.iterate(after) as Iterable<unknown> as Iterable<Row>) {
      const value = blob && Buffer.from(blob.buffer, blob.byteOffset, blob.length);
      batch.push({ topic: this.#topic, partition, offset, key, value });
      bytes += value?.length ?? 0;
      if (bytes > BATCH_BYTES) break;
    }
    return batch;
  }

  end(): number {
    return Number(this.#sql.end.get()?.offset);
  }

  /**
   * Applies the topic's retention to a slice of the records up to `consumed`, which is null if no group reads it.
   * Returns whether there may be more to remove.
   */
  sweep(consumed: number | null, now: number): boolean {
    const { audience, singlePartition, retention } = this.#topic;
    const upTo = consumed ?? this.end();
    // Large topics are not compacted, which would need an index on every key. They expire.
    if (retention.latestOnly && singlePartition && upTo !== this.#compactedTo) {
      this.#sql.compact.run(upTo);
      // After compaction a tombstone hides nothing. It stays a while for those who are following the topic.
      this.#sql.bury.run(upTo, now - DAY);
      this.#compactedTo = upTo;
    }
    if (retention.days === undefined) return false;
    if (audience === 'public') return this.#expire(upTo, now - retention.days * DAY, now) > 0;
    // Nobody else reads an internal topic here, so its records are done with once consumed.
    return consumed !== null && this.#expire(consumed, Infinity, Infinity) > 0;
  }

  /** Removes a slice of the records that are older than both `period` and the topic's retention, consumed or not. */
  expireUnread(now: number, period: number): number {
    const { days } = this.#topic.retention;
    return days === undefined ? 0 : this.#expire(this.end(), now - Math.max(period, days * DAY), now);
  }

  /** Looks first, so that a sweep with nothing to do takes no lock. */
  #expire(upTo: number, before: number, now: number): number {
    const last = this.#sql.oldest.get(upTo, now + DAY, before)?.last;
    return last ? Number(this.#sql.expire.run(last, before).changes) : 0;
  }
}
