import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { tingfeng } from '../../rig/command.ts';
import { newFile, newFolder } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

test('a second monitor on a folder is refused, and leaves the rules of the first in force', async () => {
  await using monitor = await startMonitor({ rules: ['停水'] });
  const data = join(dirname(monitor.file), 'data');
  for (const roles of [[], ['--roles', 'gateway']]) {
    const second = await tingfeng(['start', '--data', data, '--port', '0', ...roles]);
    assert.match(second.stderr, /Another Tingfeng is running/);
  }
  await monitor.push([{ text: '宿舍停水了' }]);
  await eventually(async () => assert.equal((await (await monitor.request('/api/v1/alerts')).json()).items.length, 1));
});

test('a lost search index is filled again from the stores', async () => {
  await using monitor = await startMonitor();
  await monitor.push(['post', 'reply', 'comment'].map((level) => ({ id: level, level, text: '校车晚点' })));
  await eventually(async () => assert.equal((await monitor.search('校车')).total, 3));
  await monitor.stop();
  for (const suffix of ['', '-wal', '-shm'])
    rmSync(join(dirname(monitor.file), `data/search.db${suffix}`), { force: true });
  await monitor.resume();
  await eventually(async () => assert.equal((await monitor.search('校车')).total, 3));
});

test("the files of a folder that others can read are their owner's alone", async () => {
  const data = join(newFolder(), 'open');
  mkdirSync(data, { mode: 0o755 });
  await tingfeng(['token', 'create', '--role', 'admin', '--data', data]);
  assert.deepEqual([...new Set(readdirSync(data).map((name) => statSync(join(data, name)).mode & 0o777))], [0o600]);
});

test('what the operator can mend is named, with no stack', async () => {
  const damaged = (name: string) => {
    const data = newFolder();
    writeFileSync(join(data, name), '这不是数据库'.repeat(100));
    return ['--data', data];
  };
  for (const [args, env, expected] of [
    [damaged('log.db'), {}, /log\.db is damaged/],
    [damaged('search.db'), {}, /search\.db is damaged/],
    [['--config', newFile('a.yaml', 'rules:\n  - *ST股\n')], {}, /a\.yaml:2: .*single quotes/],
    [[], { TINGFENG_LOG_LEVEL: 'verbose' }, /TINGFENG_LOG_LEVEL must be/],
    [[], { TINGFENG_PUBLIC_URL: 'http://a b' }, /TINGFENG_PUBLIC_URL: must be a URL/],
  ] as const) {
    const { status, stderr } = await tingfeng(['start', '--port', '0', ...args], { env });
    assert.equal(status, 1);
    assert.match(stderr, expected);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
});
