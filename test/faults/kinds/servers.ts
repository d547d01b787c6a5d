import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseAddress } from '../../../streams/log/kafka/address.ts';
import { newClient } from '../../../streams/log/kafka/client.ts';
import { pick } from '../site/load.ts';
import type { Site } from '../site/site.ts';
import { waitUntil } from '../site/wait.ts';
import type { Fault } from './fault.ts';

const OUTAGE_MS = 60_000;
/** Garbage that has yet to be collected moves a process by tens of megabytes. */
const MOST_GROWTH_MEGABYTES = 128;

/** Waits until every replica is in sync, and returns the partitions of `observations`. */
async function whenInSync({ settings }: Site) {
  let topics = [];
  await waitUntil('every replica is in sync', async () => {
    const admin = newClient(parseAddress(settings.log)).admin();
    topics = await admin
      .connect()
      .then(() => admin.fetchTopicMetadata())
      .then(
        (all) => all.topics,
        () => [],
      );
    await admin.disconnect();
    const partitions = topics.flatMap((topic) => topic.partitions);
    return (
      (partitions.length > 0 && partitions.every(({ isr, replicas }) => isr.length === replicas.length)) || sleep(1000)
    );
  });
  return topics.find(({ name }) => name === `${settings.prefix}observations`).partitions;
}

export const killLeader: Fault = async ({ site, brokers, random }) => {
  const { leader } = pick(await whenInSync(site), random);
  await brokers[leader - 1].kill();
  await site.recovers();
  await brokers[leader - 1].restart();
  await whenInSync(site);
  return `broker ${leader}`;
};

export const restartBrokers: Fault = async ({ site, brokers }) => {
  await Promise.all(brokers.map((broker) => broker.kill()));
  await Promise.all(brokers.map((broker) => broker.restart()));
  await site.recovers();
};

export const loseCommitAnswer =
  (options: { hangUp: boolean }): Fault =>
  async ({ site }) => {
    await waitUntil('a commit is swallowed', site.proxy.swallowCommit('.intake-', options));
    await site.recovers();
  };

export const takeDown =
  (store: string): Fault =>
  async ({ site, stores }) => {
    // One that starts meanwhile grows for reasons of its own.
    const pids = new Set(site.workers.flatMap(({ pid }) => pid ?? []));
    const memory = () =>
      new Map(site.workers.filter(({ pid }) => pids.has(pid)).map((it) => [it.pid, it.residentMegabytes()]));
    async function growthInHalfAMinute() {
      const before = memory();
      await sleep(OUTAGE_MS / 2);
      return Math.ceil(Math.max(0, ...[...memory()].map(([pid, now]) => now - (before.get(pid) ?? now))));
    }

    await stores[store].kill();
    await sleep(OUTAGE_MS / 2);
    let [growth] = await Promise.all([growthInHalfAMinute(), site.alertsGoOut()]);
    // A briefing, or a task that another fault has moved, is one step up. A leak goes on.
    if (growth >= MOST_GROWTH_MEGABYTES) growth = await growthInHalfAMinute();
    await stores[store].restart();
    assert.ok(growth < MOST_GROWTH_MEGABYTES, `A process keeps growing, by ${growth} MB in half a minute`);
    return `alerts went out, and no process grew by over ${growth} MB`;
  };
