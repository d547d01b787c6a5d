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
