import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startSweeper } from '../../../streams/retention/sweeper.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { searchIndexOf } from '../../../streams/stores/search/choose-index.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { aHotspot } from '../../rig/a-hotspot.ts';
import { driver } from '../../rig/driver.ts';
import { aFiling } from '../../rig/filings.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';
import { aMessage } from '../../rig/stores.ts';

const NOW = Date.now();
const ago = (days) => NOW - days * 86_400_000;
const collected = (id, days) => aMessage({ id, time: ago(500), observedAt: ago(days), version: ago(days) });

async function partsIn(t, data) {
  const [stores, index] = [await openStores({ data }), searchIndexOf({ data })];
  t.after(() => Promise.all([stores.close(), index.close()]));
  return { stores, index, save: (...batch) => Promise.all([stores.messages.save(batch), index.save(batch)]) };
}

test('a clock that jumps years ahead deletes only what was due, in search too where the stores had lost it', async (t) => {
  const settings = settingsFrom({ data: newFolder(), retention: '30d' });
  const { stores, index, save } = await partsIn(t, settings.data);
  await save(collected('due', 31), collected('young', 29));
  await index.save([collected('straggler', 31)]);
  await stores.expiry.claim('before the jump', NOW);
  const sweeper = startSweeper(settings, { stores, index, clock: () => ago(-3000) });
  await eventually(async () => assert.equal(await index.get({ source: 'forum', id: 'straggler' }), null));
  await sweeper.close();
  const kept = [collected('young', 29)];
  assert.deepEqual(await Array.fromAsync(stores.messages.all()), kept);
  assert.deepEqual(structuredClone(await index.getAll('forum', ['due', 'young'])), kept);
});

test('a message that is collected again unchanged starts its age afresh, and raises no second alert', async () => {
  for (const [retention, versions] of [
    [undefined, 1],
    ['30d', 2],
  ] as const) {
    await using monitor = await driver({ retention, rules: ['校车'] }, { roles: ['intake'] });
    for (const hours of [1, 24, 1]) {
      await monitor.send([{ id: '1', text: '校车改点了' }]);
      await monitor.advance({ hours });
    }
    assert.deepEqual([(await monitor.messages()).length, (await monitor.alerts()).length], [versions, 1]);
  }
});

test('a monitor removes old messages from search and the cube, and their hotspot and alert still open', async (t) => {
  const data = newFolder();
  const { stores, index, save } = await partsIn(t, data);
  await index.markFilled();
  await save(collected('old', 31), collected('imported', 1));
  await stores.hotspots.save([aHotspot({ firstSeenAt: ago(32), updatedAt: ago(31), titleFrom: 'forum/old' })]);
  await stores.memberships.save([{ monitor: 'all', message: 'forum/old', hotspot: 'h' }]);
  await stores.inbox.save([aFiling('a', { subject: 'old', raisedAt: ago(31) })]);
  await using monitor = await startMonitor({ data, retention: { messages: '30 days' } });
  await eventually(async () => assert.equal(await stores.messages.get({ source: 'forum', id: 'old' }), null));

  async function answer(path) {
    const response = await monitor.request(`/api/v1/${path}`);
    assert.equal(response.status, 200, path);
    return response.text();
  }
  assert.deepEqual(
    (await monitor.search('食堂')).items.map(({ id }) => id),
    ['imported'],
  );
  assert.equal(JSON.parse(await answer('cube?by=source')).total.count, 1);
  assert.equal(JSON.parse(await answer('messages?hotspot=h')).total, 0);
  assert.match(await answer('hotspots/h'), /食堂涨价/);
  assert.match(await answer('inbox/a'), /二食堂/);
  assert.match(
    await answer(
      `briefing?since=${new Date(ago(33)).toISOString().slice(0, 10)}&until=${new Date(ago(29)).toISOString().slice(0, 10)}&format=html`,
    ),
    /<html/,
  );

  const body = JSON.stringify({ messages: [{ source: 'forum', id: 'old' }] });
  const deletion = await monitor.request('/api/v1/deletions', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  assert.equal(deletion.status, 200, 'what is left of it can still be deleted');
  assert.doesNotMatch(await answer('hotspots/h'), /食堂涨价/);
});
