import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { tingfeng } from '../../rig/command.ts';
import { newFile, newFolder } from '../../rig/folder.ts';
import { resultsOf } from '../../rig/results.ts';

test('a replay into a new log passes over what its tables know as deleted', async () => {
  const settings = settingsFrom({ data: newFolder() });
  const stores = await openStores(settings);
  await stores.deletions.erase([{ source: 'forum', id: 'gone', wholeThread: false, deletedBy: 'li', deletedAt: 1 }]);
  await stores.close();
  const lines = ['gone', 'kept'].map((id) => JSON.stringify({ source: 'forum', id, text: '二食堂的套餐又涨价了' }));
  const { status, stderr } = await tingfeng([
    'replay',
    newFile('old.jsonl', lines.join('\n')),
    '--data',
    settings.data,
  ]);
  assert.equal(status, 0, stderr);
  const { topics } = await resultsOf(settings);
  assert.deepEqual(
    topics.messages.map(({ id }) => id),
    ['kept'],
  );
});

test('a replay of what retention would remove at once is refused, and writes nothing', async () => {
  const data = newFolder();
  const lines = ['2020-01-01 08:00', Date.now()].map((time) => JSON.stringify({ text: '二食堂又涨价了', time }));
  const file = newFile('old.jsonl', lines.join('\n'));
  const { status, stderr } = await tingfeng(['replay', file, '--data', data], { env: { TINGFENG_RETENTION: '90d' } });
  assert.match(stderr, /only 90 days.* 1 older message\..*tingfeng import/);
  assert.deepEqual([status, readdirSync(data)], [1, []]);
});
