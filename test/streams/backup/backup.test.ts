import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { holdMoment } from '../../../streams/backup/moment.ts';
import { restore } from '../../../streams/backup/restore.ts';
import { copyDatabase } from '../../../streams/moving/files.ts';
import { loadSettings, settingsFrom } from '../../../streams/settings/load-settings.ts';
import { openSqlite } from '../../../streams/sqlite.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';
import { configOf, filesUnder, refuses, startOn, succeeds } from '../../rig/moving.ts';
import { resultsOf } from '../../rig/results.ts';
import { testForum } from '../../rig/test-forum.ts';

test('a backup beside a running monitor', async (t) => {
  await using forum = await testForum();
  forum.post('图书馆周末延长开放');
  await using monitor = await startMonitor({ sources: [{ name: 'forum', url: forum.url, delaySeconds: 0 }] });
  await eventually(async () => assert.ok((await monitor.search('图书馆')).items[0]?.original));
  const data = join(dirname(monitor.file), 'data');
  const backup = join(newFolder(), 'backup');

  let acknowledged = 0;
  async function pushSome() {
    const ids = Array.from({ length: 20 }, (_, at) => String(acknowledged + at));
    const answer = await monitor.push(ids.map((id) => ({ id, level: id % 2 ? 'comment' : 'post', text: `第${id}条` })));
    assert.equal(answer.status, 202);
    acknowledged += ids.length;
  }
  await pushSome();
  const backingUp = { done: false };
  const taken = succeeds('backup', backup, '--config', monitor.file).finally(() => (backingUp.done = true));
  while (!backingUp.done) await pushSome();
  await taken;

  await t.test('is not restored over it, nor is it moved', async () => {
    await refuses(/Tingfeng is running on/, 'restore', backup, '--data', data);
    await refuses(/Stop it before you move it/, 'move', data, '--data', join(newFolder(), 'new'));
  });
  await monitor.stop();

  await t.test('is private', () => {
    for (const name of ['.', ...readdirSync(backup, { recursive: true, encoding: 'utf8' })])
      assert.equal(statSync(join(backup, name)).mode & 0o077, 0, name);
  });

  await t.test('is of one moment, with the page that was still in the spool', async () => {
    const [config, files] = [configOf({}), filesUnder(backup)];
    assert.match(await succeeds('restore', backup, '--config', config), /deleted since then are back/);
    assert.deepEqual(filesUnder(backup), files);
    await using restored = await startOn(config, monitor.token);
    await restored.ask('messages', [{ id: 'last', text: '最后一条' }]);
    const { topics } = await eventually(async () => {
      const { topics, stored } = await resultsOf(loadSettings({ config }));
      assert.ok(topics.messages.some(({ id }) => id === 'last'));
      assert.deepEqual(new Set(stored.messages.map(({ id }) => id)), new Set(topics.messages.map(({ id }) => id)));
      assert.equal((await restored.search()).total, topics.messages.length);
      return { topics };
    });
    const numbers = topics.messages.filter(({ text }) => text.startsWith('第')).map(({ id }) => Number(id));
    assert.ok(numbers.length >= 20);
    assert.deepEqual(
      numbers.sort((a, b) => a - b),
      [...numbers.keys()],
    );
    assert.match(await restored.ask((await restored.search('图书馆')).items[0].original), /图书馆周末延长开放/);
  });

  await t.test('goes only into an empty folder', async () => {
    await refuses(/is not empty/, 'backup', backup, '--config', monitor.file);
    await assert.rejects(
      restore(backup, settingsFrom({ data }), () => {}),
      /is not empty/,
    );
    await assert.rejects(
      restore(backup, settingsFrom({ data: join(backup, 'in') }), () => {}),
      /inside the backup/,
    );
  });

  await t.test('is refused once it is harmed, and leaves nothing behind', async () => {
    const edit = (file: string, change) => writeFileSync(file, change(readFileSync(file, 'latin1')), 'latin1');
    const harms: [RegExp, (copy: string) => void][] = [
      [/cut short/, (copy) => rmSync(join(copy, 'manifest.json'))],
      [/search.db is missing/, (copy) => rmSync(join(copy, 'contents/search.db'))],
      [/log.db does not match/, (copy) => edit(join(copy, 'contents/log.db'), (it) => it.replace('topic:', 'Topic:'))],
      [/newer Tingfeng/, (copy) => edit(join(copy, 'manifest.json'), (it) => it.replace('"format": 1', '"format": 2'))],
      [/cannot be read/, (copy) => edit(join(copy, 'manifest.json'), (it) => it.replace('tables.db', '../tables.db'))],
      [/cannot be read/, (copy) => edit(join(copy, 'manifest.json'), (it) => it.slice(0, 99))],
    ];
    for (const [reason, harm] of harms) {
      const [copy, target] = [newFolder(), join(newFolder(), 'new')];
      cpSync(backup, copy, { recursive: true });
      harm(copy);
      await assert.rejects(
        restore(copy, settingsFrom({ data: target }), () => {}),
        reason,
      );
      assert.ok(!existsSync(target));
    }
  });
});

test('what is swept, purged or written while the files are copied does not reach the copies', async () => {
  const [data, copies] = [newFolder(), newFolder()];
  const names = ['log.db', 'tables.db'];
  using opened = new DisposableStack();
  const steps = ['CREATE TABLE kept (value); INSERT INTO kept VALUES (zeroblob(1000))'];
  const writers = names.map((name) => opened.use(openSqlite(join(data, name), steps)));
  const held = holdMoment(data, opened);
  for (const name of names) {
    const copying = copyDatabase(held.get(name), join(copies, name));
    for (const writer of writers) writer.exec("DELETE FROM kept; INSERT INTO kept VALUES ('later'); VACUUM");
    await copying;
    using copy = new DatabaseSync(join(copies, name));
    assert.equal(copy.prepare('SELECT length(value) AS bytes FROM kept').get().bytes, 1000);
  }
});
