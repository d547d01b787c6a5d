import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { catalogue } from '../../../topics/catalogue.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { keepRunning } from '../keep-running.ts';
import type { Commit, Consumer, Log, NewRecord, Revised, StoredRecord, Subscription } from '../log.ts';
import { pace } from '../pace.ts';
import type { StateStore } from '../state-store.ts';
import { lockGroup } from './group-lock.ts';
import { type EmbeddedOptions, LogFile } from './log-file.ts';

export function openEmbeddedLog(options: EmbeddedOptions): EmbeddedLog {
  return new EmbeddedLog(options);
}

/** The log of one machine. Any number of threads and processes may open the same file. */
export class EmbeddedLog implements Log {
  readonly onOneHost = true;
  readonly #path: string;
  readonly #file: LogFile;
  readonly #subscriptions = new Set<Subscription>();
  #waiting: { appends: (readonly NewRecord[])[]; written: Promise<void> } | undefined;

  constructor(options: EmbeddedOptions) {
    this.#path = options.file;
    this.#file = new LogFile(options);
  }

  partitions(topic: TopicInfo): number {
    return topic.singlePartition ? 1 : this.#file.partitions;
  }

  /** Appends made in one turn of the event loop share a transaction, and so a sync. */
  append(records: readonly NewRecord[]): Promise<void> {
    if (!this.#waiting) {
      const appends: (readonly NewRecord[])[] = [];
      const written = nextTurn().then(() => {
        this.#waiting = undefined;
        this.#file.write(appends.flat());
      });
      this.#waiting = { appends, written };
    }
    this.#waiting.appends.push(records);
    return this.#waiting.written;
  }

  async consume(consumer: Consumer): Promise<Subscription> {
    const { group, topic } = consumer;
    const lock = lockGroup(this.#path, group);
    if (consumer.paceMs) this.#file.takeOnCheckpoints();
    // From here on, retention waits for this group.
    this.#file.commit(group, topic, this.#file.committed(group, topic), []);
    return this.#hold(
      keepRunning({ group }, (signal) => this.#runTasks(consumer, signal)),
      lock,
    );
  }

  async follow(
    topic: TopicInfo,
    from: 'start' | { last: number },
    deliver: (batch: readonly StoredRecord[]) => void,
  ): Promise<Subscription> {
    const table = this.#file.table(topic);
    const end = table.end();
    let position = from === 'start' ? 0 : end - from.last * this.partitions(topic);
    const deliverNext = (): boolean => {
      const batch = table.readAfter(position);
      position = batch.at(-1)?.offset ?? position;
      if (batch.length > 0) deliver(batch);
      return batch.length > 0;
    };
    while (position < end && deliverNext()) await nextTurn();
    return this.#hold(
      keepRunning({ topic: topic.name }, async (signal) => {
        while (!signal.aborted) await (deliverNext() ? nextTurn() : this.#file.bell.wait(topic.name, signal));
      }),
    );
  }

  async lag(group: string, topic: TopicInfo): Promise<number> {
    return Math.max(0, this.#file.table(topic).end() - this.#file.committed(group, topic));
  }

  /** Applies each topic's retention, in slices that let other writers in. */
  async sweep(now: number): Promise<void> {
    for (const topic of catalogue) while (this.#file.sweep(topic, now)) await sleep(5);
  }

  async rewrite(topic: TopicInfo, signal: AbortSignal, revise: (record: StoredRecord) => Revised): Promise<void> {
    const table = this.#file.table(topic);
    for (let position = 0, end = table.end(); position < end; await nextTurn()) {
      signal.throwIfAborted();
      const batch = table.readAfter(position);
      position = batch.at(-1)?.offset ?? end;
      const changes = batch.flatMap((record) => {
        const revised = revise(record);
        return revised === 'keep' ? [] : { offset: record.offset, revised };
      });
      if (changes.length === 0) continue;
      this.#file.write([], () => {
        for (const { offset, revised } of changes) table.revise(offset, revised);
      });
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#subscriptions].map((subscription) => subscription.stop()));
    await Promise.allSettled([this.#waiting?.written]);
    this.#file.close();
  }

  async #runTasks(consumer: Consumer, signal: AbortSignal): Promise<void> {
    const { group, topic } = consumer;
    const tasks = [];
    for (let partition = 0; partition < this.partitions(topic); partition++) {
      const state = this.#file.state(group, partition);
      tasks.push({ partition, state, handle: await consumer.open(partition, state) });
    }
    while (!signal.aborted) {
      const batch = this.#file.table(topic).readAfter(this.#file.committed(group, topic));
      const last = batch.at(-1);
      if (!last) {
        await this.#file.bell.wait(topic.name, signal);
        continue;
      }
      const began = performance.now();
      const shares = Map.groupBy(batch, ({ partition }) => partition);
      const results: [StateStore, Commit][] = [];
      for (const { partition, state, handle } of tasks) {
        const share = shares.get(partition);
        if (share) results.push([state, await handle(share, signal)]);
      }
      this.#file.commit(group, topic, last.offset, results);
      if (!signal.aborted) for (const [, { afterwards }] of results) afterwards?.();
      await pace(consumer, batch.length, began, signal);
      await nextTurn();
    }
  }

  /** Ties a loop, and the lock that it needs, to this log's life. */
  #hold(running: Subscription, lock?: Disposable): Subscription {
    const subscription = {
      stop: async () => {
        await running.stop();
        if (this.#subscriptions.delete(subscription)) lock?.[Symbol.dispose]();
      },
    };
    this.#subscriptions.add(subscription);
    return subscription;
  }
}
