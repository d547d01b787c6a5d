import { addAbortListener } from 'node:events';
import type { DatabaseSync } from 'node:sqlite';
import { logger } from '../../logger.ts';
import type { Commit, Consumer, NewRecord } from '../log.ts';
import { pace } from '../pace.ts';
import type { Address } from './address.ts';
import { changelogOf, positionChange, positionIn, restore, toRecord } from './changelog.ts';
import { Connection } from './connection.ts';
import { edgeOf, positionsOf } from './offsets.ts';
import { writeAgainIfOvertaken } from './overtaken.ts';
import type { KafkaFailure } from './protocol.ts';
import { Reader } from './reader.ts';
import { StateCopy } from './state-cache.ts';
import { Transactions } from './transactions.ts';
import type { OutgoingRecord } from './writer.ts';

/** A task that has been silent for longer makes sure that it is still the owner. */
const SAFE_PART_OF_SESSION = 0.8;

/** A consumer, with the names that it has on the broker. */
export interface Job {
  readonly address: Address;
  readonly consumer: Consumer;
  readonly groupId: string;
  readonly topic: string;
  readonly cache: DatabaseSync;
  readonly outgoing: (record: NewRecord) => OutgoingRecord;
}

/** Runs one partition from what is committed, until it is stopped, fenced or fails. */
export async function runTask(job: Job, partition: number, sessionMs: number, signal: AbortSignal): Promise<void> {
  const { consumer, groupId, topic } = job;
  const input = { topic, partition };
  const changelog = { topic: changelogOf(groupId), partition };
  // A request that was lost on the way could arrive during the next transaction. Starting again fences it.
  using connection = new Connection(job.address, { resend: false });
  let committing = false;
  // A transaction left open would hold up every reader of its outputs, so stopping lets it finish.
  using _ = addAbortListener(signal, () => committing || connection.close());

  let awakeAt = Date.now();
  const mayBeReplaced = (): boolean => Date.now() - awakeAt > SAFE_PART_OF_SESSION * sessionMs;

  // Fence first: until then the former owner could still move the offset and the changelog.
  const transactions = await Transactions.take(connection, groupId, input);
  let [position = 0] = await positionsOf(connection, groupId, topic, [partition]);
  async function commit(records: OutgoingRecord[], next: number): Promise<void> {
    committing = true;
    await transactions.commit(records, next);
    position = next;
    committing = false;
    signal.throwIfAborted();
  }

  const copy = new StateCopy(job.cache, groupId, partition);
  if (consumer.stateful) await restore(connection, changelog, copy, (record) => commit([record], position));
  // Kafka forgets a group's offsets after a week off, and a new coordinator may give one that is a commit behind.
  // One past the end is from a topic that has since been deleted.
  const saved = consumer.stateful ? positionIn(copy.state) : 0;
  if (saved > position && saved <= (await edgeOf(connection, 'end', input))) await commit([], saved);
  const handle = await consumer.open(partition, copy.state);
  const reader = new Reader(connection, input, position, consumer.topic.retention);
  while (!signal.aborted) {
    const batch = (await reader.next()).map((record) => ({ ...record, topic: consumer.topic }));
    // A sink writes before it commits. After a freeze, it would put this batch over what its successor has written since.
    if (mayBeReplaced()) await commit([], position);
    awakeAt = Date.now();
    if (reader.position === position) continue;
    const began = performance.now();
    // Markers alone are committed too, so that the lag comes down to 0.
    const { outputs, afterwards, ...handled }: Commit =
      batch.length > 0 ? await handle(batch, signal) : { outputs: [], changes: [] };
    if (handled.changes.length > 0 && !consumer.stateful)
      throw new Error(`${consumer.group} keeps state, but is not stateful`);
    if (!consumer.stateful && mayBeReplaced()) await writeAgainIfOvertaken(job, partition, reader.position, handle);
    // A batch that left no trace would leave none if it were read again.
    const leftTrace = outputs.length + handled.changes.length > 0;
    const changes = consumer.stateful && leftTrace ? [...handled.changes, positionChange(reader.position)] : [];
    await commit(
      [...outputs.map(job.outgoing), ...changes.map((change) => toRecord(changelog, change))],
      reader.position,
    );
    if (changes.length > 0) copy.apply(changes, transactions.writer.endOf(changelog));
    afterwards?.();
    await pace(consumer, batch.length, began, signal);
  }
}

/** Being fenced is how an owner learns that it has been replaced, and is no fault. */
export function unlessFenced(error: KafkaFailure): void {
  if (error.type !== 'INVALID_PRODUCER_EPOCH') throw error;
  logger.info('A task was fenced by a newer owner of its partition');
}
