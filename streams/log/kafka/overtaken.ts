import type { BatchHandler } from '../log.ts';
import { Connection } from './connection.ts';
import { positionsOf } from './offsets.ts';
import { Reader } from './reader.ts';
import type { Job } from './task.ts';

const PATIENCE_MS = 60_000;

/**
 * Kafka cannot fence a write to a store. A sink that was frozen in a batch has just put it over whatever a successor
 * wrote meanwhile, so it writes again, in order, all that has been committed after `position`.
 */
export async function writeAgainIfOvertaken(
  job: Job,
  partition: number,
  position: number,
  handle: BatchHandler,
): Promise<void> {
  const { consumer, groupId, topic } = job;
  // Not the task's own connection and signal, which end as soon as it learns that it was replaced.
  using connection = new Connection(job.address, { resend: true });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reader = new Reader(connection, { topic, partition }, position, consumer.topic.retention);
  const committed = async (): Promise<number> => (await positionsOf(connection, groupId, topic, [partition]))[0] ?? 0;
  while (!signal.aborted && reader.position < (await committed())) {
    const batch = (await reader.next()).map((record) => ({ ...record, topic: consumer.topic }));
    if (batch.length > 0) await handle(batch, signal);
  }
}
