import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkArrangement } from '../../../streams/doctor/arrangement.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { health } from '../../../topics/health.ts';
import { inbound } from '../../../topics/inbound.ts';
import { pulses } from '../../../topics/pulses.ts';
import { launch, tingfeng } from '../../rig/command.ts';
import { newFile, newFolder } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';
import { freshDatabase, freshPrefix, testServer } from '../../rig/servers.ts';

const names = ['kafka', 'mariadb', 'mongodb', 'opensearch', 'minio'] as const;
const [kafka, ...stores] = await Promise.all(names.map(testServer));

async function doctor(config: object) {
  const { status, stdout } = await tingfeng([
    'doctor',
    '--json',
    '--config',
    newFile('a.yaml', JSON.stringify(config)),
  ]);
  const { findings } = JSON.parse(stdout);
  assert.ok(findings.every(({ level, remedy }) => (level === 'ok') === (remedy === null)));
  return { status, told: findings.map(({ level, about, message }) => `${level} ${about}: ${message}`).join('\n') };
}

test('on a stopped monitor it finds what is wrong, and leaves the folder as it was', async () => {
  const data = newFolder();
  const log = await openLog(settingsFrom({ data }));
  await publish(log, [
    health.put({ source: '论坛', state: 'blocked', reason: '要求登录', checkedAt: 0, lastMessageAt: null }),
  ]);
  await log.close();
  writeFileSync(join(data, 'search.db'), '这不是数据库'.repeat(100));
  const before = readdirSync(data);
  const [{ status, told }, invalid] = await Promise.all([doctor({ data }), doctor({ prot: 1 })]);
  assert.equal(status, 1);
  for (const line of [
    /^fault data folder: .*search\.db/m,
    /^warning sources: 论坛 is blocked/m,
    /^warning retention/m,
    /^warning roles: .*not running/m,
    /^ok model/m,
  ])
    assert.match(told, line);
  assert.deepEqual(readdirSync(data), before);
  assert.match(invalid.told, /^fault settings: .*prot/m);
});

test('it asks each server, creates nothing, and shows no password', {
  skip: stores.find(({ skip }) => skip)?.skip,
}, async () => {
  const folder = newFolder();
  const [tables, documents, search] = await Promise.all(
    (['mariadb', 'mongodb', 'opensearch'] as const).map(freshDatabase),
  );
  const config = { data: join(folder, 'data'), tables, documents, search, archive: stores[3].url, retention: '90d' };
  const wrong = (url) => Object.assign(new URL(url), { password: 'not-the-password' }).href;
  const [good, bad] = await Promise.all([
    doctor(config),
    doctor({ ...config, tables: wrong(tables), archive: wrong(config.archive) }),
  ]);
  for (const server of ['MySQL', 'MongoDB', 'search', 'S3']) assert.match(good.told, new RegExp(`^ok ${server}`, 'm'));
  assert.equal(good.status, 0, good.told);
  assert.match(bad.told, /^fault MySQL: .*denied[^]*^fault S3/m);
  assert.doesNotMatch(bad.told, /not-the-password/);
  assert.deepEqual(readdirSync(folder), []);
  assert.equal((await fetch(search)).status, 404);
});

test('a worker on Kafka serves its status, is seen by the doctor, and leaves its groups as it stops', {
  skip: kafka.skip,
}, async (t) => {
  const config = { data: newFolder(), log: kafka.url, prefix: freshPrefix(), partitions: 1, links: 'offline' };
  const file = newFile('a.yaml', JSON.stringify(config));
  const worker = launch(['start', '--config', file, '--roles', 'intake', '--port', '0']);
  t.after(() => worker.stop('SIGKILL'));
  const url = await worker.printed(/http:\S+/);
  const log = await openLog(settingsFrom(config));
  t.after(() => log.close());
  await log.append([{ topic: inbound, partition: 0, key: '', value: Buffer.from('{') }]);
  await eventually(async () => {
    assert.equal((await fetch(`${url}/healthz`)).status, 200);
    const metrics = await (await fetch(`${url}/metrics`)).text();
    for (const line of [
      'dead_letters_total{stage="inbound"} 1',
      'processes{role="intake"} 1',
      'processes{role="sinks"} 0',
    ])
      assert.ok(metrics.includes(line), line);
  });
  const running = await doctor(config);
  assert.match(running.told, /^fault roles: No process runs crawl, hotspots, delivery, sinks\.$/m);
  assert.match(running.told, /^warning dead letters: Waiting: 1 from inbound/m);

  assert.equal((await worker.stop()).status, 0);
  await publish(log, [pulses.put({ time: Date.now() + 3_600_000 })]);
  assert.match(
    (await tingfeng(['dead-letters', 'dismiss', '--all', '--config', file])).stderr,
    /1 dead letter dismissed/,
  );
  const { told } = await doctor(config);
  for (const line of [/^warning roles: .*not running/m, /^ok dead letters/m, /^warning clock: .*ahead of Kafka/m])
    assert.match(told, line);
});

test('stores in a data folder are a fault once Kafka has sinks on two hosts', () => {
  const levels = (given, hosts) =>
    Array.from(
      checkArrangement(settingsFrom({ log: 'kafka://a.test', archive: 'off', ...given }), new Map([['sinks', hosts]])),
      ({ level }) => level,
    );
  const onServers = { tables: 'mysql://a.test/a', documents: 'mongodb://a.test/a', search: 'http://a.test/a' };
  assert.deepEqual(levels({}, ['10.0.0.1', '10.0.0.1']), ['warning']);
  assert.deepEqual(levels({ ...onServers, search: undefined }, ['10.0.0.1', '10.0.0.2']), ['fault']);
  assert.deepEqual(levels(onServers, ['10.0.0.1', '10.0.0.2']), []);
});
