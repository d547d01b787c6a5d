import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { seeded } from '../../streams/training/random.ts';
import { tingfeng } from '../rig/command.ts';
import { newFolder } from '../rig/folder.ts';
import { onServers, whyNotOnServers } from '../rig/results.ts';
import { freshDatabase, testServer } from '../rig/servers.ts';
import { type FaultName, faults } from './kinds/table.ts';
import { useBothGateways } from './site/gateways.ts';
import { openSite, POLL_SECONDS, type Site } from './site/site.ts';
import { type Evidence, gatherEvidence } from './verifier/evidence.ts';
import { differences } from './verifier/verdict.ts';

const skip = (await whyNotOnServers()) || (await testServer('opensearch')).skip;

async function goThrough(site: Site, names: FaultName[]) {
  for (const name of names) await faults[name][1]({ site, random: seeded(1), brokers: [], stores: {} });
  const evidence = await gatherEvidence(site);
  assert.deepEqual(differences(evidence), []);
  return evidence;
}

const topics = [
  'inbound',
  'messages',
  'alerts',
  'live-alerts',
  'inbox',
  'digests',
  'hotspots',
  'memberships',
  'rankings',
  'dead-letters',
];
const places: Record<string, (evidence: Evidence) => object[]> = Object.fromEntries([
  ...topics.map((name) => [`topic ${name}`, (it) => it.topics[name]]),
  ...['messages', 'alerts', 'inbox', 'hotspots', 'memberships'].map((name) => [
    `stored ${name}`,
    (it) => it.stores[name],
  ]),
  ...['search', 'webhooks'].map((name) => [name, (it) => it[name]]),
]);

describe('a short round of faults', { concurrency: true, timeout: 900_000 }, () => {
  test('a cluster loses and doubles nothing', { skip }, async (t) => {
    const began = performance.now();
    const layout = ['intake,hotspots', 'intake,crawl,delivery,gateway', 'crawl,hotspots,delivery,sinks,gateway'];
    const servers = { ...(await onServers()), search: await freshDatabase('opensearch'), partitions: 2 };
    await using site = await openSite({
      seed: 1,
      folder: newFolder(),
      layout,
      servers,
    });
    await t.test('any gateway serves any screen', () => useBothGateways(site));
    await goThrough(site, ['poison', 'commit-cut-off', 'full-disk', 'lose-folder']);
    const polls = site.forum.requests.filter(({ path }) => /forumdisplay.*page=1$/.test(path));
    assert.ok(
      polls.length <= (performance.now() - began) / 1000 / POLL_SECONDS + 2,
      'two crawlers poll no more than one',
    );
  });

  test('two processes on Kafka share the SQLite stores of one folder, but not its archive', { skip }, async () => {
    const { log, prefix } = await onServers();
    const layout = ['intake,sinks,crawl', 'hotspots,delivery,sinks,gateway'];
    await using site = await openSite({
      seed: 2,
      folder: newFolder(),
      layout,
      servers: { log, prefix, partitions: 2 },
    });
    const second = await tingfeng(['start', '--config', site.config, '--roles', 'crawl']);
    assert.equal(second.status, 1);
    assert.match(second.stderr, /Another Tingfeng is running/);
    await goThrough(site, []);
  });

  test('an embedded monitor loses and doubles nothing', async (t) => {
    const layout = ['crawl,intake,hotspots,delivery,sinks,gateway'];
    await using site = await openSite({ seed: 3, folder: newFolder(), layout, servers: { partitions: 2 } });
    const evidence = await goThrough(site, ['embedded-poison', 'embedded-full-disk', 'embedded-kill']);

    await t.test('and the verifier notices one record lost or doubled, wherever it is', async () => {
      for (const [place, listIn] of Object.entries(places)) {
        const list = listIn(evidence);
        const first = list.shift();
        assert.notDeepEqual(differences(evidence), [], `a loss in ${place}`);
        // The same delivery under the same key would be no double.
        list.unshift(place === 'webhooks' ? { ...first, key: 'another' } : first, first);
        assert.notDeepEqual(differences(evidence), [], `a double in ${place}`);
        list.shift();
        // The other monitors' producers and receivers share this thread.
        await setImmediate();
      }
      assert.deepEqual(differences(evidence), []);
    });
  });
});
