import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { freePort } from '../../../deploy/servers/ports.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { watch } from '../../../streams/log/records.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { seeded } from '../../../streams/training/random.ts';
import { rankings } from '../../../topics/hotspots.ts';
import { inbound } from '../../../topics/inbound.ts';
import { tingfeng } from '../../rig/command.ts';
import { receiver } from '../../rig/receiver.ts';
import { testForum } from '../../rig/test-forum.ts';
import { examined } from '../verifier/evidence.ts';
import { Load, RULES, type Sent } from './load.ts';
import { embeddedOutsider, kafkaOutsider } from './outsider.ts';
import { kafkaProxy } from './proxy.ts';
import { waitUntil } from './wait.ts';
import { Worker, type WorkerPlan } from './worker.ts';

export const POLL_SECONDS = 3;

const MINUTE_MS = 60_000;
const timeOfDay = (time: number) =>
  Temporal.Instant.fromEpochMilliseconds(time)
    .toZonedDateTimeISO('Asia/Shanghai')
    .toPlainTime()
    .toString({ smallestUnit: 'minute' });

export interface SitePlan {
  seed: number;
  /** For the settings, the data folders and each process's log. */
  folder: string;
  /** The roles of each process. On Kafka the first reaches it through the proxy. */
  layout: string[];
  /** Settings. Without `tables`, all processes share one data folder. */
  servers: { partitions: number; log?: string; prefix?: string; tables?: string; [other: string]: unknown };
}

export type Site = Awaited<ReturnType<typeof openSite>>;

/** A monitor under load, with its producers, the forum that it crawls, and the receiver of its webhooks. */
export async function openSite({ seed, folder, layout, servers }: SitePlan) {
  await using stack = new AsyncDisposableStack();
  const [hooks, forum] = [stack.use(await receiver()), stack.use(await testForum())];
  const values = {
    ...servers,
    data: join(folder, 'data'),
    links: 'offline',
    rules: RULES,
    sources: [{ name: 'forum', url: forum.url, everySeconds: POLL_SECONDS, delaySeconds: 0 }],
    channels: [hooks.webhook('duty'), hooks.webhook('digest')],
    subscriptions: [
      { name: 'duty', channels: ['duty'], faults: false },
      {
        name: 'digest',
        channels: ['digest'],
        faults: false,
        digestAt: Array.from({ length: 48 }, (_, at) => timeOfDay(Date.now() + at * MINUTE_MS)),
      },
    ],
  };
  const [config, settings] = [join(folder, 'tingfeng.yaml'), settingsFrom(values)];
  mkdirSync(folder, { recursive: true });
  writeFileSync(config, stringify(values));
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  const outsider = servers.log
    ? kafkaOutsider(servers.log, settings.prefix, examined, servers.partitions)
    : await embeddedOutsider(log, examined);
  stack.defer(() => outsider.close());
  const proxy = servers.log ? stack.use(await kafkaProxy(servers.log)) : undefined;

  const everyWorker: Worker[] = [];
  stack.defer(async () => {
    for (const worker of everyWorker) await worker.stop('SIGKILL');
  });
  async function newWorker(roles: string, env?: WorkerPlan['env']) {
    const port = await freePort();
    const name = `${everyWorker.length + 1}-${roles.replaceAll(',', '-')}`;
    const data = servers.tables ? join(folder, name) : settings.data;
    const logFile = join(folder, `${name}.log`);
    const worker = new Worker({ name, roles: roles.split(','), config, data, port, logFile, env });
    everyWorker.push(worker);
    return worker;
  }
  const workers: Worker[] = [];
  for (const [at, roles] of layout.entries())
    workers.push(await newWorker(roles, proxy && at === 0 ? { TINGFENG_LOG: proxy.url } : {}));
  forum.post('图书馆的座位');
  const [made] = await Promise.all([
    tingfeng(['token', 'create', '--role', 'admin', '--config', config]),
    ...workers.map((worker) => worker.start()),
  ]);
  assert.equal(made.status, 0, made.stderr);
  const token = made.stdout.trim();

  let turn = 0;
  /** A request as the admin, to each gateway in turn. */
  async function api(path: string, body?: object) {
    const gateways = everyWorker.filter((worker) => worker.has('gateway') && worker.pid);
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const request = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
    const answer = await fetch(`${gateways[turn++ % gateways.length].url}/api/v1/${path}`, request);
    const json = await answer.json();
    assert.ok(answer.ok, JSON.stringify(json));
    return json;
  }
  // One that is saved after its minute has begun would wait for tomorrow.
  for (let due = 0; Date.now() >= due;) {
    due = Math.ceil((Date.now() + 2000) / MINUTE_MS) * MINUTE_MS;
    await api('schedules', { name: `briefing-${due}`, channels: ['digest'], at: timeOfDay(due) });
  }
  const asRecord = (it: Sent) => ({
    partition: Number(it.id) % servers.partitions,
    key: it.id,
    value: Buffer.from(JSON.stringify(it)),
  });
  const loads = [
    new Load('pushed', seeded(2 * seed), (batch) => api('messages', batch)),
    new Load('produced', seeded(2 * seed + 1), (batch) => outsider.write(inbound, batch.map(asRecord))),
  ];
  const posting = setInterval(() => forum.post(`第${forum.threads.length}个话题`, { replies: 1 }), 10_000);
  async function stopLoad(options?: { abandon: boolean }) {
    clearInterval(posting);
    await Promise.all(loads.map((load) => load.stop(options)));
  }
  stack.defer(() => stopLoad({ abandon: true }));

  let rankedAt = 0;
  await watch(log, rankings, { last: 1 }, (entries) => (rankedAt = entries.at(-1)?.value?.time ?? rankedAt));
  const sentAlerts = () => loads.flatMap((load) => [...load.alerts]);
  function haveArrived(alerts = sentAlerts()) {
    const told = hooks.taken().flatMap(({ channel, alerts = [] }) => (channel === 'duty' ? alerts : []));
    const arrived = new Set(told.map(({ rule, source, subject }) => `${rule} ${source}/${subject}`));
    return alerts.every(([name]) => arrived.has(name));
  }
  async function clockPasses(time: number) {
    await waitUntil('hotspots are ranked again', () => rankedAt > time);
    assert.ok(rankedAt <= Date.now(), "The monitor's clock has run ahead");
  }
  /** Waits for the alert on a message that is sent from now on, and for all before it. */
  async function alertsGoOut() {
    const since = Date.now();
    await waitUntil('a message is accepted', () => sentAlerts().some(([, at]) => at >= since));
    const due = sentAlerts();
    await waitUntil('alerts arrive again', () => haveArrived(due));
  }

  const running = stack.move();
  return {
    settings,
    config,
    log,
    outsider,
    proxy,
    hooks,
    forum,
    loads,
    workers,
    everyWorker,
    newWorker,
    api,
    stopLoad,
    haveArrived,
    clockPasses,
    alertsGoOut,
    /** The keys of the poison records that were written, each with its topic. */
    poisons: new Map<string, string>(),
    recovers: () => Promise.all([clockPasses(Date.now()), alertsGoOut()]),
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
