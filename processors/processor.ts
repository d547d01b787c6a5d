import type { ControlSnapshot } from '../topics/control.ts';
import type { Output, TopicInfo } from '../topics/topic.ts';

/** Durable state of one task. Writes commit together with the batch's outputs and offset. */
export interface Table<T> {
  /** Values are stored as JSON. A change to a value counts only once it is `set`. */
  get(key: string): T | undefined;
  /** With `dueAt`, the entry shows in `due` from that time on. */
  set(key: string, value: T, dueAt?: number): void;
  delete(key: string): void;
  /** Every entry, in no set order. */
  entries(): Iterable<[key: string, value: T]>;
  /** Up to `limit` entries whose time has come, earliest first. */
  due(now: number, limit: number): [key: string, value: T][];
}

/** All that a processor can reach. One task has one partition of its stage's input. */
export interface Context {
  readonly partition: number;
  readonly partitions: number;
  /** Whether records with this key come to this task. */
  owns(key: string): boolean;
  table<T>(name: string): Table<T>;
  /** Fixed for the length of a batch. */
  control(): ControlSnapshot;
  /** False where nobody will read a topic, so that what is costly need not be made. */
  isRead(topic: TopicInfo): boolean;
  emit(output: Output): void;
}

/**
 * Handles one batch, in order. Where batches begin and end must not change the result.
 * Memory is only a cache of the tables: after any failure the processor is opened again.
 */
export type Processor<T> = (records: T[]) => void | Promise<void>;
