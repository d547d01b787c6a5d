import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { tingfeng } from '../../rig/command.ts';
import { newFile, newFolder } from '../../rig/folder.ts';

test("the model's runtime keeps no device id and no events to report, on the main thread or another", async () => {
  const home = newFolder();
  // It holds back by itself where CI is set.
  const env = { HOME: home, XDG_CACHE_HOME: home, CI: '', ORT_DISABLE_TELEMETRY: '' };
  const file = newFile('rows.jsonl', '{"text": "食堂涨价了", "label": "GOOD"}\n{"text": "加微信代写", "label": "BAD"}');
  for (const args of [
    ['analyze', file, '--out', newFolder()],
    ['eval', file],
  ]) {
    const { status, stderr } = await tingfeng(args, { env });
    assert.equal(status, 0, stderr);
  }
  assert.deepEqual(readdirSync(home), []);
});
