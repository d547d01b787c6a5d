import type { TopicInfo } from '../../topics/topic.ts';

export interface NewRecord {
  readonly topic: TopicInfo;
  readonly partition: number;
  readonly key: string;
  /** Null is a tombstone. */
  readonly value: Buffer | null;
}

export interface StoredRecord extends NewRecord {
  /** Grows within a partition, with gaps. */
  readonly offset: number;
  /** Kafka's timestamp for it. */
  readonly timestamp?: number;
}

export interface StateChange {
  readonly table: string;
  readonly key: string;
  /** JSON, or null to delete. */
  readonly value: string | null;
  readonly dueAt: number | null;
}

/** One task's committed state. */
export interface StateReader {
  get(table: string, key: string): string | undefined;
  entries(table: string): Iterable<{ key: string; value: string }>;
  /** Earliest first, then by key. */
  due(table: string, now: number, limit: number): { key: string; value: string; dueAt: number }[];
}

/** What one batch produced. It commits with the batch's offset, all or nothing. */
export interface Commit {
  readonly outputs: readonly NewRecord[];
  readonly changes: readonly StateChange[];
  /** Called once it is committed, unless the task is stopping. */
  readonly afterwards?: (() => void) | undefined;
}

/** `signal` aborts when the task must stop, so that a handler waiting for a store can give up. */
export type BatchHandler = (batch: readonly StoredRecord[], signal: AbortSignal) => Promise<Commit>;

export interface Consumer {
  readonly group: string;
  readonly topic: TopicInfo;
  /** Whether it keeps state, which Kafka then needs a changelog for. */
  readonly stateful: boolean;
  /** The least time between small batches, for work that would rather be cheap than prompt. */
  readonly paceMs?: number;
  /**
   * Starts the task for one partition, on restored state. If a handler throws or a commit is in doubt, the log drops
   * the handler, waits, and opens the task again from what is committed.
   */
  open(partition: number, state: StateReader): Promise<BatchHandler>;
}

/** What becomes of a record. A buffer is its new value. */
export type Revised = 'keep' | 'drop' | Buffer;

export interface Subscription {
  stop(): Promise<void>;
}

/** The one seam between a laptop and a cluster. Readers see committed records only. */
export interface Log {
  /** Whether all that use it share one clock. */
  readonly onOneHost?: true;
  /** Where they do not, a clock that reads the same on every host. */
  clock?(): Promise<() => number>;
  partitions(topic: TopicInfo): number;
  /** Resolves once the records are durable. Those for one partition keep their order. */
  append(records: readonly NewRecord[]): Promise<void>;
  /** Processes each record exactly once for the group, from the start of the topic. */
  consume(consumer: Consumer): Promise<Subscription>;
  /**
   * Reads a topic with no group: from its start, or from about `last` records before the end of each partition.
   * Resolves once what was already there has been delivered, and then goes on delivering.
   */
  follow(
    topic: TopicInfo,
    from: 'start' | { last: number },
    deliver: (batch: readonly StoredRecord[]) => void,
  ): Promise<Subscription>;
  /** Roughly how many records the group has yet to commit. Exactly 0 once it has committed all. */
  lag(group: string, topic: TopicInfo): Promise<number>;
  /** Applies each topic's retention, where no broker does. */
  sweep?(now: number): Promise<void>;
  /** Goes through a topic's records, and changes or drops them in place. A broker cannot. */
  rewrite?(topic: TopicInfo, signal: AbortSignal, revise: (record: StoredRecord) => Revised): Promise<void>;
  /** Stops every subscription too. */
  close(): Promise<void>;
}
