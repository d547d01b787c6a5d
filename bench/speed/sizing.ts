import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../../deploy/servers/servers.ts';
import { tickAt } from '../../streams/clock.ts';
import { publishAll } from '../../streams/log/records.ts';
import { draftOf } from '../../streams/sources/draft.ts';
import { sightingOf } from '../../streams/sources/sighting.ts';
import { topology } from '../../streams/topology.ts';
import { observations } from '../../topics/observations.ts';
import type { Output } from '../../topics/topic.ts';
import { tingfeng } from '../peers/installs.ts';
import { Program } from '../peers/programs.ts';
import { freshTopics } from '../peers/topics.ts';
import { say } from './figures.ts';
import { realMessages } from './messages.ts';

// Runs one role at a time through a backlog on real servers, and says what a message costs it and each of them.
const [data, size = '150000'] = process.argv.slice(2);
if (!data) throw new Error('Usage: node bench/speed/sizing.ts DATA_FOLDER [MESSAGES]');
const count = Number(size);
const message = realMessages(data);
using scratch = mkdtempDisposableSync(join(tmpdir(), 'tingfeng-bench-'));

const names = ['kafka', 'mariadb', 'mongodb', 'opensearch'] as const;
const [kafka, mariadb, mongodb, opensearch] = await Promise.all([
  startServer('kafka'),
  startServer('mariadb'),
  startServer('mongodb'),
  startServer('opensearch'),
]);
const servers = { kafka, mariadb, mongodb, opensearch };
const stores = { tables: mariadb.url, documents: mongodb.url, search: opensearch.url };

function cpuSecondsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
  return (Number(user) + Number(system)) / 100;
}
const bytesIn = (folder: string): number => 1024 * Number.parseInt(String(execFileSync('du', ['-sk', folder])), 10);
const each = (total: number): number => Math.round(total / count);

/** As they would have come live, with a tick for each second. What hotspots cost depends on how many a tick brings. */
function* arrivals(rate: number): Generator<Output> {
  const start = Date.now() - 1000 * Math.ceil(count / rate + 1);
  for (let index = 0; index < count; index++) {
    const now = start + Math.floor((1000 * index) / rate);
    if (index % rate === 0) yield tickAt(now);
    yield observations.put(sightingOf(draftOf(message(index), { zone: 'UTC', now, source: 'bench' }), now, Infinity));
  }
}

for (const [rate, roles] of [
  [1157, ['intake', 'hotspots', 'sinks']],
  [10_000, ['intake', 'hotspots']],
] as const) {
  const folder = join(scratch.path, String(rate));
  mkdirSync(folder);
  const emptyBytes = names.map((name) => bytesIn(servers[name].folder));
  await using topics = await freshTopics(kafka.url, folder, stores);
  await publishAll(topics.log, arrivals(rate));
  for (const role of roles) {
    const stages = topology.filter((stage) => stage.role === role);
    const serversBefore = names.map((name) => cpuSecondsOf(servers[name].pid()));
    const began = performance.now();
    await using worker = new Program([...tingfeng(), 'start', '--roles', role, '--config', topics.config], folder);
    // Intake goes on ticking, so it is never behind by exactly nothing for long.
    for (const { name, from } of stages) await worker.until(async () => (await topics.log.lag(name, from)) < 100, 500);
    const seconds = (performance.now() - began) / 1000;
    const { cpuSeconds, peakMegabytes } = worker.usage();
    const costs = names.map(
      (name, at) => `${name} ${each(1e6 * (cpuSecondsOf(servers[name].pid()) - serversBefore[at]!))} µs`,
    );
    const own = [
      `${Math.round(count / seconds)} a second`,
      `${each(1e6 * cpuSeconds)} µs`,
      `${Math.round(peakMegabytes)} MB`,
    ];
    say(`${role}, ${rate} to a tick`, ...own, ...costs);
  }
  if (!(roles as readonly string[]).includes('sinks')) continue;
  const grown = names.map((name, at) => `${name} ${each(bytesIn(servers[name].folder) - emptyBytes[at]!)}`);
  say('bytes on disk for each message', ...grown, `workers ${each(bytesIn(join(folder, 'data')))}`);
}
