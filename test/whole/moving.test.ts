import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { tingfeng } from '../rig/command.ts';
import { newFolder } from '../rig/folder.ts';
import { postsAbout } from '../rig/hotspot-driver.ts';
import { eventually } from '../rig/monitor.ts';
import { configOf, filesUnder, refuses, startOn, succeeds } from '../rig/moving.ts';
import { receiver } from '../rig/receiver.ts';
import { onServers, resultsOf, whyNotOnServers } from '../rig/results.ts';
import { freshDatabase, freshPrefix, testServer } from '../rig/servers.ts';
import { testForum } from '../rig/test-forum.ts';

const [opensearch, minio] = await Promise.all([testServer('opensearch'), testServer('minio')]);
const skip = (await whyNotOnServers()) || opensearch.skip || minio.skip;
const dyingMove = join(import.meta.dirname, '../rig/dying-move.ts');

test('a monitor goes on where it was after a move to servers, and after a restore from them', { skip }, async () => {
  await using forum = await testForum();
  await using hook = await receiver();
  const threads = ['图书馆周末延长开放', '操场周末翻修', '校车周末停运'].map((text) =>
    forum.post(text, { replies: 1 }),
  );
  forum.comment(threads[0].floors[1], '这条点评存在文档库里');
  const shared = {
    sources: [{ name: 'forum', url: forum.url, delaySeconds: 0, everySeconds: 1, revisitsPerHour: 0 }],
    rules: ['涨价'],
    channels: [hook.webhook('hook')],
    subscriptions: [{ name: 'duty', channels: ['hook'], faults: false }],
  };
  const embedded = configOf(shared);
  const token = (await tingfeng(['token', 'create', '--role', 'admin', '--config', embedded])).stdout.trim();
  const story = () => postsAbout('宿舍 停电 空调 维修', 10, { source: 'push' });
  const alarming = ['甲', '乙', '丙', '丁'].map((id) => ({ source: 'push', id, text: `${id}食堂的面条涨价了` }));
  const doomed = ['一', '二', '三'].map((id) => ({ source: 'push', id, text: `${id}号违禁内容` }));
  const pushed = [...story(), ...alarming, ...doomed];
  let hotspot: { id: string; count: number };
  let found: unknown;
  const everything = async (monitor) => (await monitor.search()).items.sort((a, b) => (a.id < b.id ? -1 : 1));

  /** Leaves a delivery pending, and notes what search answers. */
  async function leave(monitor, pending: string) {
    hook.respond = () => 500;
    await monitor.ask('messages', [{ source: 'push', id: pending, text: `${pending}：水电涨价` }]);
    await eventually(async () => {
      assert.equal((await monitor.ask('deliveries?state=retrying')).items.length, 1);
      assert.equal((await monitor.search(pending)).total, 1);
    });
    found = await everything(monitor);
    await monitor.stop();
    hook.respond = () => 200;
    forum.takePaths();
  }

  async function expectToGoOn(monitor, pending: string, round: number) {
    assert.deepEqual(await everything(monitor), found);
    const [{ original }] = (await monitor.search('校车 level:post')).items;
    assert.match(await monitor.ask(original), /校车周末停运/);

    const late = { source: 'forum', id: `late-${round}`, thread: threads[1].id, level: 'reply', text: '违禁回复' };
    alarming[0].text += `，改了${round}次`;
    await monitor.ask('messages', [...pushed, late, ...story()]);
    forum.reply(threads[0], `第${round}轮的新回复`);
    await eventually(async () => {
      assert.equal((await monitor.search(`改了${round}次`)).items[0]?.id, '甲');
      assert.ok((await monitor.search(`第${round}轮的新回复`)).items[0]?.original);
      const { items: hotspots } = await monitor.ask('hotspots');
      assert.equal(hotspots.find(({ id }) => id === hotspot.id)?.count, hotspot.count + 10 * round);
      assert.ok(hook.subjects().includes(pending));
      assert.equal((await monitor.ask('deliveries?state=sending')).items.length, 0);
    });
    assert.equal((await monitor.search('违禁')).total, 0);
    const read = forum.takePaths().flatMap((path) => /tid=(\d+)/.exec(path)?.[1] ?? []);
    assert.deepEqual(new Set(read), new Set([threads[0].id]));
  }

  {
    await using monitor = await startOn(embedded, token);
    await monitor.ask('messages', pushed);
    await eventually(async () => {
      assert.equal((await monitor.search()).total, pushed.length + 7);
      assert.equal(hook.subjects().length, alarming.length);
      hotspot = (await monitor.ask('hotspots')).items.find(({ count }) => count === 10);
      assert.ok(hotspot);
    });
    await monitor.ask('deletions', { messages: doomed.map(({ source, id }) => ({ source, id })) });
    await monitor.ask('deletions', { messages: [{ source: 'forum', id: threads[1].id }], wholeThread: true });
    await leave(monitor, '搬家前');
  }

  const source = join(dirname(embedded), 'data');
  const archive = `${minio.url}/${freshPrefix()}archive`;
  const scaledOut = configOf({
    ...shared,
    ...(await onServers()),
    partitions: 4,
    search: await freshDatabase('opensearch'),
    archive,
  });
  const results = (config: string) => resultsOf(loadSettings({ config }));
  const [before, files] = [await results(embedded), filesUnder(source)];
  assert.equal((await tingfeng([source, scaledOut], { script: dyingMove })).status, null);
  await refuses(/has not finished/, 'start', '--config', scaledOut);
  assert.match(await succeeds('move', source, '--config', scaledOut), /The move is complete/);
  assert.deepEqual(filesUnder(source), files);
  assert.deepEqual(await results(scaledOut), before);

  const backup = join(newFolder(), 'backup');
  {
    await using monitor = await startOn(scaledOut, token);
    await expectToGoOn(monitor, '搬家前', 1);
    await refuses(/Stop every instance/, 'backup', backup, '--config', scaledOut, '--data', newFolder());
    await leave(monitor, '备份前');
  }

  const restored = configOf(shared);
  await succeeds('backup', backup, '--config', scaledOut);
  assert.match(await succeeds('restore', backup, '--config', restored), /pending then \(1\)/);
  assert.deepEqual(await results(restored), await results(scaledOut));
  await using monitor = await startOn(restored, token);
  await expectToGoOn(monitor, '备份前', 2);
  await monitor.stop();

  assert.deepEqual(hook.subjects().slice(alarming.length), ['搬家前', '备份前']);
  const { topics } = await results(restored);
  assert.equal(topics.alerts.length, alarming.length + 2);
  const repeated = topics.messages.filter(({ id }, at) => topics.messages[at - 1]?.id === id);
  assert.deepEqual(
    repeated.filter(({ source }) => source === 'push').map(({ id }) => id),
    ['甲', '甲'],
  );
  assert.deepEqual(topics.deadLetters, []);
});
