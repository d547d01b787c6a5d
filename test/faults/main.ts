import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError, Option, program } from 'commander';
import { startKafkaCluster, startServer } from '../../deploy/servers/servers.ts';
import { logger } from '../../streams/logger.ts';
import { seeded, shuffled } from '../../streams/training/random.ts';
import { type FaultName, faults } from './kinds/table.ts';
import { openSite } from './site/site.ts';
import { gatherEvidence } from './verifier/evidence.ts';
import { describe, differences, extent } from './verifier/verdict.ts';

/** Each role twice. */
const CLUSTER = [
  'intake,delivery',
  'intake,crawl',
  'hotspots,sinks',
  'hotspots,delivery,crawl',
  'gateway,sinks',
  'gateway',
];
const SMALL_CLUSTER = [
  'intake,hotspots,delivery',
  'intake,crawl,sinks,gateway',
  'crawl,hotspots,delivery,sinks,gateway',
];
const EMBEDDED = ['crawl,intake,hotspots,delivery,sinks,gateway'];

function wholeNumber(text: string) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const options = program
  .description('Runs monitors under load through faults, and checks that nothing is lost or doubled.')
  .option('--faults <count>', 'how many; by default, each kind once', wholeNumber)
  .option('--seed <number>', 'decides the load, the order of the faults and their victims', wholeNumber, 1)
  .option('--small', 'fewer processes and partitions, and one broker unless a leader is to be killed')
  .addOption(new Option('--only <kinds...>', 'the kinds to draw from').choices(Object.keys(faults)))
  .parse()
  .opts();
const { seed, small, only: kinds = Object.keys(faults), faults: count = kinds.length } = options;

// Its own clients lose the brokers too, and would say so among the results.
logger.level = 'silent';
const folder = mkdtempSync(join(tmpdir(), 'tingfeng-faults-'));
const say = (text: string) => console.log(`${Math.round(performance.now() / 1000)}s`.padStart(6), text);

async function openCluster() {
  const names = ['mariadb', 'mongodb', 'opensearch', 'minio'] as const;
  const cluster = startKafkaCluster(small && !kinds.includes('kill-leader') ? 1 : 3);
  const [{ url, brokers }, ...started] = await Promise.all([cluster, ...names.map(startServer)]);
  const [tables, documents, search, to] = started.map((server) => server.url);
  const servers = {
    log: url,
    partitions: small ? 2 : 3,
    tables,
    documents,
    search,
    archive: { to, sealMinutes: 0.25 },
  };
  const layout = small ? SMALL_CLUSTER : CLUSTER;
  const site = await openSite({ seed, folder: join(folder, 'cluster'), layout, servers });
  return { site, brokers, stores: Object.fromEntries(names.map((name, at) => [name, started[at]])) };
}

async function openEmbedded() {
  return {
    site: await openSite({ seed, folder: join(folder, 'embedded'), layout: EMBEDDED, servers: { partitions: 2 } }),
  };
}

// Dealt from a pack, so that every kind has come before any comes again.
const dealing = seeded(seed);
const dealt = Array.from({ length: Math.ceil(count / kinds.length) }, () => shuffled<FaultName>(kinds, dealing))
  .flat()
  .slice(0, count)
  .map((name, at) => ({ name, number: at + 1, lane: faults[name][0], random: seeded(dealing() * 2 ** 32) }));

/** Says whether the monitor came through its lanes with no difference. */
async function examine(monitor: string, open: typeof openEmbedded, lanes: string[]) {
  if (!dealt.some(({ lane }) => lanes.includes(lane))) return true;
  const scene = await open();
  await using site = scene.site;
  await site.recovers();
  say(`${monitor}: under load`);
  const runLane = async (lane: string) => {
    for (const { name, number, random } of dealt.filter((fault) => fault.lane === lane)) {
      await sleep(random() * 1000);
      const began = performance.now();
      const remark = await faults[name][1]({ ...scene, random }).catch((cause) => {
        throw new Error(`Fault ${number}, ${name}: ${cause.message}`, { cause });
      });
      say(
        `#${number} ${name}: over in ${Math.round((performance.now() - began) / 1000)} s${remark ? ` (${remark})` : ''}`,
      );
    }
  };
  await Promise.all(lanes.map(runLane));
  const evidence = await gatherEvidence(site);
  const found = differences(evidence);
  for (const difference of found) say(`${monitor}: ${describe(difference)}`);
  say(`${monitor}: ${found.length === 0 ? 'no difference' : 'DIFFERENT'} in ${extent(evidence)}`);
  return found.length === 0;
}

// Exiting is what stops the servers and the workers.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
say(`${count} faults from seed ${seed}. Each process logs to a file under ${folder}`);
const failed = (error: Error) => (say(String(error.stack)), false);
const verdicts = await Promise.all([
  examine('cluster', openCluster, ['cluster', 'stores']).catch(failed),
  examine('embedded', openEmbedded, ['embedded']).catch(failed),
]);
const passed = verdicts.every(Boolean);
say(passed ? 'PASSED: nothing lost, nothing doubled' : `FAILED. The logs are kept in ${folder}`);
if (passed) rmSync(folder, { recursive: true });
process.exit(passed ? 0 : 1);
