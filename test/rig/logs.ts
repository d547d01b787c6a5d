import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, Log, StoredRecord } from '../../streams/log/log.ts';
import { alerts } from '../../topics/alerts.ts';
import { inbound } from '../../topics/inbound.ts';
import { partitionOf, type TopicInfo } from '../../topics/topic.ts';

export const PARTITIONS = 3;

export const stateFileIn = (folder: string) => join(folder, 'state-cache.db');

export function record(topic: TopicInfo, key: string, value: string | null = '') {
  const partition = topic.singlePartition ? 0 : partitionOf(key, PARTITIONS);
  return { topic, partition, key, value: value === null ? null : Buffer.from(value) };
}

export const votes = (...keys: string[]) => keys.map((key) => record(inbound, key));

/** Counts the records of each key in `inbound`, in its state, and writes every new count to `alerts`. */
export function counter(beforeBatch?: (batch: readonly StoredRecord[], signal: AbortSignal) => unknown): Consumer {
  return {
    group: 'counter',
    topic: inbound,
    stateful: true,
    open: async (_, state) => async (batch, signal) => {
      await beforeBatch?.(batch, signal);
      const counts = new Map<string, number>();
      const outputs = batch.map(({ key }) => {
        counts.set(key, (counts.get(key) ?? Number(state.get('counts', key) ?? 0)) + 1);
        return record(alerts, key, `${counts.get(key)}`);
      });
      const changes = [...counts].map(([key, count]) => ({ table: 'counts', key, value: `${count}`, dueAt: null }));
      return { outputs, changes };
    },
  };
}

export async function until(condition: () => unknown) {
  const deadline = Date.now() + 90_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${String(condition)}`);
    await sleep(20);
  }
}

export const caughtUp = (log: Log, group = 'counter', topic: TopicInfo = inbound) =>
  until(async () => (await log.lag(group, topic)) === 0);

export async function readAll(log: Log, topic: TopicInfo, from: 'start' | { last: number } = 'start') {
  const all: StoredRecord[] = [];
  await (await log.follow(topic, from, (batch) => all.push(...batch))).stop();
  return all;
}

/** What `counter` has written for each key, once it has caught up. A key seen three times must have [1, 2, 3]. */
export async function counted(log: Log) {
  await caughtUp(log);
  const counts: Record<string, number[]> = {};
  for (const { key, value } of await readAll(log, alerts)) (counts[key] ??= []).push(Number(value));
  return counts;
}

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
