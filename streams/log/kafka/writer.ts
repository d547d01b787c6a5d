import type { Connection, Session } from './connection.ts';
import type { Place } from './offsets.ts';
import type { Broker, ProducerId } from './protocol.ts';

/** Under what a broker takes by default. A larger record travels alone. */
const REQUEST_BYTES = 1_000_000;
const RECORD_OVERHEAD_BYTES = 32;
const SEQUENCE_WRAP = 2 ** 31;

export interface OutgoingRecord extends Place {
  readonly key: string;
  readonly value: Buffer | null;
}

interface Batch extends Place {
  readonly messages: OutgoingRecord[];
}

export function sizeOf({ key, value }: Pick<OutgoingRecord, 'key' | 'value'>): number {
  return RECORD_OVERHEAD_BYTES + Buffer.byteLength(key) + (value?.length ?? 0);
}

const nameOf = ({ topic, partition }: Place): string => `${topic}/${partition}`;

/**
 * Writes under one producer id, one call at a time. Batches are numbered, so the broker drops one that is sent twice.
 * After a failure the numbers are in doubt: make another writer.
 */
export class Writer {
  readonly #connection: Connection;
  readonly #producer: ProducerId & { transactionalId?: string };
  readonly #sequences = new Map<string, number>();
  readonly #ends = new Map<string, number>();

  constructor(connection: Connection, producer: ProducerId & { transactionalId?: string }) {
    this.#connection = connection;
    this.#producer = producer;
  }

  /** Resolves once every in-sync replica has the records. */
  async write(records: readonly OutgoingRecord[]): Promise<void> {
    for (const batches of requestsOf(records)) {
      await this.#connection.ask((session) => this.#send(session, batches));
      for (const batch of batches)
        this.#sequences.set(nameOf(batch), (this.#sequence(batch) + batch.messages.length) % SEQUENCE_WRAP);
    }
  }

  /** The offset after the last record that this writer put there. */
  endOf(place: Place): number {
    return this.#ends.get(nameOf(place)) ?? 0;
  }

  #sequence(place: Place): number {
    return this.#sequences.get(nameOf(place)) ?? 0;
  }

  async #send(session: Session, batches: Batch[]): Promise<void> {
    const shares = new Map<Broker, Batch[]>();
    for (const batch of batches) shares.getOrInsert(await session.leader(batch.topic, batch.partition), []).push(batch);
    await Promise.all([...shares].map(([leader, share]) => this.#produce(leader, share)));
  }

  async #produce(leader: Broker, batches: Batch[]): Promise<void> {
    const topicData = [...Map.groupBy(batches, ({ topic }) => topic)].map(([topic, share]) => ({
      topic,
      partitions: share.map((batch) => ({ ...batch, firstSequence: this.#sequence(batch) })),
    }));
    const { topics } = await leader.produce({ ...this.#producer, acks: -1, timeout: 20_000, topicData });
    const sizes = new Map(batches.map((batch) => [nameOf(batch), batch.messages.length]));
    for (const { topicName: topic, partitions } of topics) {
      for (const { partition, baseOffset } of partitions) {
        const name = nameOf({ topic, partition });
        this.#ends.set(name, Number(baseOffset) + (sizes.get(name) ?? 0));
      }
    }
  }
}

/** Splits by size. Each request holds one batch for each partition in it. */
function* requestsOf(records: readonly OutgoingRecord[]): Iterable<Batch[]> {
  const batches = new Map<string, Batch>();
  let bytes = 0;
  for (const record of records) {
    const size = sizeOf(record);
    if (bytes > 0 && bytes + size > REQUEST_BYTES) {
      yield [...batches.values()];
      batches.clear();
      bytes = 0;
    }
    const { topic, partition } = record;
    batches.getOrInsertComputed(nameOf(record), () => ({ topic, partition, messages: [] })).messages.push(record);
    bytes += size;
  }
  if (bytes > 0) yield [...batches.values()];
}
