import { crc32 } from 'node:zlib';
import type { RecordShape, ValueOf } from './avro.ts';

export interface TopicInfo {
  readonly name: string;
  readonly doc: string;
  /** Public topics are a contract with other systems. Internal ones are Tingfeng's own. */
  readonly audience: 'public' | 'internal';
  /** What the key is, in words. */
  readonly keyedBy: string;
  /** With `latestOnly` the topic is compacted. With `days`, older records go. */
  readonly retention: { readonly latestOnly?: true; readonly days?: number };
  /** For a small topic that every reader takes whole and in order. */
  readonly singlePartition?: true;
  /** Its records' timestamps are by the broker's clock, and not the writer's. */
  readonly stampedByBroker?: true;
  readonly records: readonly RecordShape<unknown>[];
}

/** A record on its way to a topic. */
export interface Output {
  readonly topic: TopicInfo;
  readonly key: string;
  /** Null is a tombstone. */
  readonly value: object | null;
  readonly toEveryPartition?: true;
}

export interface Topic<T> extends TopicInfo {
  key(value: T): string;
  put(value: T): Output;
  remove(key: string): Output;
  broadcast(value: T): Output;
}

export type RecordOf<Of> = Of extends Topic<infer T> ? T : never;

export function defineTopic<const Records extends readonly RecordShape<object>[]>(
  definition: TopicInfo & { records: Records; key(value: ValueOf<Records[number]>): string },
): Topic<ValueOf<Records[number]>> {
  const topic: Topic<ValueOf<Records[number]>> = {
    ...definition,
    put: (value) => ({ topic, key: definition.key(value), value: value as object }),
    remove: (key) => ({ topic, key, value: null }),
    broadcast: (value) => ({ ...topic.put(value), toEveryPartition: true }),
  };
  return topic;
}

/** Joins the parts of a key. Slashes are escaped in all but the last, so different parts never give one key. */
export function keyOf(scope: string, name: string): string {
  return `${scope.replaceAll('%', '%25').replaceAll('/', '%2F')}/${name}`;
}

/** CRC-32, as in librdkafka's default partitioner. */
export function partitionOf(key: string, partitions: number): number {
  return partitions === 1 ? 0 : crc32(key) % partitions;
}
