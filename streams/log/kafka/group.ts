import { addAbortListener } from 'node:events';
import kafkajs from 'kafkajs';
import { keepRunning } from '../keep-running.ts';
import type { Subscription } from '../log.ts';
import { newClient } from './client.ts';
import type { Connection } from './connection.ts';
import { type Ailment, ailmentOf, sitOut } from './fitness.ts';
import { causeOf, type KafkaFailure } from './protocol.ts';
import { type Job, runTask, unlessFenced } from './task.ts';

const HEARTBEAT_MS = 500;

/**
 * Is a member of the group, with a task for each partition it is given, until it is stopped or fails. kafkajs's
 * consumer only holds the membership. It reads nothing, so no handler or restore delays its heartbeats.
 */
export async function runMember(job: Job, admin: Connection, sessionMs: number, signal: AbortSignal): Promise<void> {
  const { groupId, topic } = job;
  // On a new cluster, this waits for the broker to make its topic of offsets.
  await membersOf(admin, groupId);
  const member = newClient(job.address).consumer({
    groupId,
    sessionTimeout: sessionMs,
    heartbeatInterval: HEARTBEAT_MS,
    maxWaitTimeInMs: HEARTBEAT_MS,
    allowAutoTopicCreation: false,
    retry: { retries: 8, restartOnFailure: async () => false },
  });
  const tasks = new Map<number, Subscription & { memberId: string }>();
  let reassigning = Promise.resolve();
  const ended = Promise.withResolvers<Error | undefined>();
  let ailment: Ailment | undefined;

  function startTask(memberId: string, partition: number): Subscription {
    return keepRunning({ group: groupId, partition }, async (stopped) => {
      // A task begins by fencing, so one that has been replaced must not begin again.
      if (!(await isAssigned(admin, job, memberId, partition))) return;
      await runTask(job, partition, sessionMs, stopped).catch((error: KafkaFailure) => {
        ailment ??= ailmentOf(error, job.cache);
        if (ailment) ended.resolve(undefined);
        else unlessFenced(error);
      });
    });
  }

  /** A task goes on through a rebalance, unless this member was dropped and another may have had its partition. */
  function assign(memberId: string, partitions: number[]): void {
    reassigning = reassigning.then(async () => {
      const lost = [...tasks].filter(
        ([partition, task]) => task.memberId !== memberId || !partitions.includes(partition),
      );
      await Promise.all(lost.map(([, task]) => task.stop()));
      for (const [partition] of lost) tasks.delete(partition);
      for (const partition of partitions)
        tasks.getOrInsertComputed(partition, () => ({ memberId, ...startTask(memberId, partition) }));
    });
  }

  using _ = addAbortListener(signal, () => ended.resolve(undefined));
  member.on(member.events.CRASH, ({ payload }) => ended.resolve(causeOf(payload.error)));
  member.on(member.events.GROUP_JOIN, () => member.pause([{ topic }]));
  const ignoreRebalances = member.on(member.events.GROUP_JOIN, ({ payload }) =>
    assign(payload.memberId, payload.memberAssignment[topic] ?? []),
  );
  try {
    await member.connect();
    await member.subscribe({ topic });
    await member.run({ autoCommit: false, eachBatchAutoResolve: false, eachBatch: async () => {} });
    const failure = await ended.promise;
    if (failure) throw failure;
  } finally {
    ignoreRebalances();
    assign('', []);
    await reassigning;
    await member.disconnect();
  }
  if (ailment) await sitOut(groupId, ailment, signal);
}

async function membersOf(
  admin: Connection,
  groupId: string,
): Promise<{ memberId: string; memberAssignment: Buffer }[]> {
  const { groups } = await admin.ask(async (session) =>
    (await session.coordinator('group', groupId)).describeGroups({ groupIds: [groupId] }),
  );
  return groups[0]?.members ?? [];
}

/** While the group rebalances, nothing is. */
async function isAssigned(admin: Connection, job: Job, memberId: string, partition: number): Promise<boolean> {
  const member = (await membersOf(admin, job.groupId)).find((member) => member.memberId === memberId);
  const given = member && kafkajs.AssignerProtocol.MemberAssignment.decode(member.memberAssignment);
  return given?.assignment[job.topic]?.includes(partition) ?? false;
}
