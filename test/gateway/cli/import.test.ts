import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tingfeng } from '../../rig/command.ts';
import { newFile } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

const rows = (ids: number[]) => ids.map((id) => JSON.stringify({ id, text: `第${id}班校车晚点` })).join('\n');

test('import feeds a running monitor, names a bad row, and goes on past it', async () => {
  await using monitor = await startMonitor();
  const file = newFile('rows.jsonl', `${rows([1, 2])}\n{"id": 3}\n${rows([2, 4])}`);
  const { status, stderr } = await tingfeng(['import', file, '--config', monitor.file]);
  assert.equal(status, 1);
  assert.match(stderr, /rows\.jsonl:3: "text" is missing/);
  await eventually(async () => assert.equal((await monitor.search('校车')).total, 3));
});

test('what is imported while the monitor is stopped is there when it starts', async () => {
  await using monitor = await startMonitor();
  await monitor.stop();
  await monitor.command(['import', newFile('rows.jsonl', rows([1, 2]))]);
  await monitor.resume();
  await eventually(async () => assert.equal((await monitor.search('校车')).total, 2));
});

test('an old post that a file repeats in other words wakes nobody, and no import buries a live alert', async () => {
  await using monitor = await startMonitor({ rules: ['校车'] });
  const alerts = async () => (await (await monitor.request('/api/v1/alerts')).json()).items;
  await monitor.push([{ id: 'live', text: '校车抛锚了' }]);
  const old = Array.from({ length: 300 }, (_, id) => [
    { id, time: '2020-01-01', text: '占楼' },
    { id, time: '2020-01-01', text: `第${id}班校车晚点` },
  ]);
  const file = newFile('rows.json', JSON.stringify([...old.flat(), { time: '3天前', text: '校车改道' }]));
  for (const _ of [1, 2]) await monitor.command(['import', file]);
  await monitor.command(['import', newFile('last.jsonl', '{"text": "完毕"}')]);
  await eventually(async () => assert.equal((await monitor.search('完毕')).total, 1));
  await eventually(async () => assert.equal((await monitor.search('校车')).total, 302));

  await monitor.stop();
  await monitor.resume();
  const live = (await alerts()).filter(({ historic }) => !historic);
  assert.deepEqual(
    live.map(({ message }) => message.id),
    ['live'],
  );
});
