import { type Output, partitionOf, type Topic } from '../../topics/topic.ts';
import { decode, encode } from '../../topics/wire.ts';
import { logger } from '../logger.ts';
import type { Log, NewRecord, StoredRecord, Subscription } from './log.ts';

const RECORDS_PER_APPEND = 2_000;

/** Encodes an output and places it on its partition, or on all of them. */
export function recordsOf(log: Log, { topic, key, value, toEveryPartition }: Output): NewRecord[] {
  const encoded = value && encode(topic, value);
  const count = log.partitions(topic);
  const partitions = toEveryPartition ? [...Array(count).keys()] : [partitionOf(key, count)];
  return partitions.map((partition) => ({ topic, partition, key, value: encoded }));
}

/** Resolves once the outputs are durable. */
export function publish(log: Log, outputs: readonly Output[]): Promise<void> {
  return log.append(outputs.flatMap((output) => recordsOf(log, output)));
}

export interface Entry<T> {
  readonly key: string;
  /** Null is a tombstone. */
  readonly value: T | null;
}

export function entriesOf<T>(topic: Topic<T>, batch: readonly StoredRecord[]): Entry<T>[] {
  const entries: Entry<T>[] = [];
  for (const { key, value, offset } of batch) {
    try {
      entries.push({ key, value: value && decode(topic, value) });
    } catch (err) {
      logger.warn({ err, topic: topic.name, offset }, 'Passed over a record that cannot be read');
    }
  }
  return entries;
}

/** `Log.follow`, decoded. */
export function watch<T>(
  log: Log,
  topic: Topic<T>,
  from: 'start' | { last: number },
  deliver: (entries: Entry<T>[]) => void,
): Promise<Subscription> {
  return log.follow(topic, from, (batch) => deliver(entriesOf(topic, batch)));
}

/** Publishes more than memory should hold, a part at a time. */
export async function publishAll(log: Log, outputs: Iterable<Output>): Promise<void> {
  const part: Output[] = [];
  for (const output of outputs) if (part.push(output) === RECORDS_PER_APPEND) await publish(log, part.splice(0));
  await publish(log, part);
}
