import type { TopicInfo } from '../../../topics/topic.ts';
import { logger } from '../../logger.ts';
import { withOwnId } from '../registry/own-id.ts';
import type { Connection } from './connection.ts';
import { edgeOf, type Place } from './offsets.ts';
import { type Fetched, type KafkaFailure, READ_COMMITTED } from './protocol.ts';

const BATCH_RECORDS = 2_000;
const FETCH_BYTES = 1024 * 1024;
/** The broker answers as soon as there is a record, so this costs no latency. */
const FETCH_WAIT_MS = 10_000;

export interface ReadRecord {
  readonly partition: number;
  readonly offset: number;
  readonly timestamp: number;
  readonly key: string;
  readonly value: Buffer | null;
}

/** Reads one partition's committed records in order. */
export class Reader {
  readonly #connection: Connection;
  readonly #place: Place;
  readonly #compacted: boolean;
  #fetched: ReadRecord[] = [];
  #fetchFrom: number;

  /** A changelog needs no `retention`. */
  constructor(connection: Connection, place: Place, position: number, retention?: TopicInfo['retention']) {
    this.#connection = connection;
    this.#place = place;
    this.#compacted = !retention || retention.latestOnly === true;
    this.#fetchFrom = position;
  }

  /** The offset after all that has been read, markers and aborted records included. So it reaches the very end. */
  get position(): number {
    return this.#fetched[0]?.offset ?? this.#fetchFrom;
  }

  /** Waits for more. It may be empty, with or without the position having moved. */
  async next(): Promise<ReadRecord[]> {
    if (this.#fetched.length === 0) await this.#fetch().catch((error: KafkaFailure) => this.#recover(error));
    return this.#fetched.splice(0, BATCH_RECORDS);
  }

  async #fetch(): Promise<void> {
    const { topic, partition } = this.#place;
    const from = this.#fetchFrom;
    const topics = [{ topic, partitions: [{ partition, fetchOffset: String(from), maxBytes: FETCH_BYTES }] }];
    const { responses } = await this.#connection.ask(async (session) => {
      const leader = await session.leader(topic, partition);
      return leader.fetch({ replicaId: -1, isolationLevel: READ_COMMITTED, maxWaitTime: FETCH_WAIT_MS, topics });
    });
    const answer = responses[0]?.partitions[0];
    if (!answer) return;
    this.#fetched = committedRecords(answer, partition).filter(({ offset }) => offset >= from);
    const batch = answer.messages.at(-1)?.batchContext;
    if (batch) this.#fetchFrom = Number(batch.firstOffset) + batch.lastOffsetDelta + 1;
    // Compaction can leave a batch with no records, of which kafkajs says nothing. On other topics an empty answer
    // skips nothing: a broker gives one when its tiered storage is slow.
    else if (this.#compacted && from < Number(answer.lastStableOffset)) this.#fetchFrom++;
  }

  async #recover(error: KafkaFailure): Promise<void> {
    if (error.type !== 'OFFSET_OUT_OF_RANGE') throw error;
    const start = await edgeOf(this.#connection, 'start', this.#place);
    logger.warn(
      { ...this.#place, wanted: this.#fetchFrom, start },
      'Kafka no longer has the offset: reading from the start',
    );
    this.#fetchFrom = start;
  }
}

function committedRecords({ messages, abortedTransactions }: Fetched, partition: number): ReadRecord[] {
  const ahead = abortedTransactions.toSorted((a, b) => Number(b.firstOffset) - Number(a.firstOffset));
  const aborting = new Set<string | undefined>();
  const records: ReadRecord[] = [];
  for (const message of messages) {
    const { key, isControlRecord, batchContext, timestamp, offset: digits } = message;
    const offset = Number(digits);
    while (Number(ahead.at(-1)?.firstOffset) <= offset) aborting.add(ahead.pop()?.producerId);
    if (isControlRecord) aborting.delete(batchContext.producerId);
    else if (!(batchContext.inTransaction && aborting.has(batchContext.producerId)))
      records.push({
        partition,
        offset,
        timestamp: Number(timestamp),
        key: key?.toString() ?? '',
        value: withOwnId(message),
      });
  }
  return records;
}
