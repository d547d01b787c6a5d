import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openEmbeddedLog } from '../../../streams/log/embedded/embedded-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { health } from '../../../topics/health.ts';
import { inbound } from '../../../topics/inbound.ts';
import { jsonLines } from '../../rig/command.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';
import { receiver } from '../../rig/receiver.ts';

const hook = await receiver();
const monitor = await startMonitor({
  statusPort: 0,
  rules: ['停水'],
  channels: [hook.webhook('hook')],
  subscriptions: [{ name: 'all', channels: ['hook'] }],
});
after(() => Promise.all([monitor.stop('SIGKILL'), hook[Symbol.asyncDispose]()]));
const logFile = join(dirname(monitor.file), 'data/log.db');
const statusUrl = await eventually(() => /metrics are on (\S+)/.exec(monitor.output().stdout)[1]);
const scrape = async () => (await monitor.request('/metrics')).text();
const codeOf = async (url) => (await fetch(url)).status;
const valueOf = (text, series) => Number(text.split(`\n${series} `)[1]?.split('\n')[0]);

test('metrics count what the roles did, and only a token sees the names of sources', async () => {
  await monitor.push([{ text: '三号楼停水了' }, { text: '图书馆延长开放' }]);
  const log = openEmbeddedLog({ file: logFile });
  await log.append([{ topic: inbound, partition: 0, key: '', value: Buffer.from('{') }]);
  await publish(log, [
    health.put({ source: '内部"论坛', state: 'blocked', reason: null, checkedAt: 0, lastMessageAt: null }),
  ]);
  await log.close();
  await monitor.request('/no/such/page');

  const expected = {
    'tingfeng_message_latency_seconds_count{stage="intake"}': 2,
    'tingfeng_message_latency_seconds_count{stage="messages-to-search"}': 2,
    'tingfeng_alert_latency_seconds_count{until="filed"}': 1,
    'tingfeng_stage_records_total{stage="alerts-to-stores"}': 1,
    'tingfeng_stage_lag_records{stage="alerts-to-stores"}': 0,
    'tingfeng_dead_letters_total{stage="inbound"}': 1,
    'tingfeng_alert_latency_seconds_count{until="sent"}': 1,
    'tingfeng_http_requests_total{method="POST",route="/api/v1/messages",status="202"}': 1,
    'tingfeng_http_requests_total{method="GET",route="(unknown)",status="404"}': 1,
    'tingfeng_role_processes{role="sinks"}': 1,
    'tingfeng_sources{state="blocked"}': 1,
    'tingfeng_source_state{source="内部\\"论坛",state="blocked"}': 1,
  };
  await eventually(async () => {
    const text = await scrape();
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, valueOf(text, name)])), expected);
    assert.ok(valueOf(text, 'tingfeng_deliveries_total{state="sent"}') > 0);
    assert.ok(valueOf(text, 'tingfeng_clock_age_seconds') < 60);
  });

  assert.equal(await codeOf(`${monitor.url}/metrics`), 401);
  const open = await (await fetch(`${statusUrl}/metrics`)).text();
  assert.match(open, /^tingfeng_stage_batch_seconds_count/m);
  assert.doesNotMatch(open, /论坛/);
});

test('promtool takes the metrics and the example rules, and the manual and the rules name real metrics', async (t) => {
  const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
  const text = await eventually(async () => {
    const scraped = await scrape();
    assert.match(scraped, /^tingfeng_log_up 1/m);
    return scraped;
  });
  const names = Array.from(text.matchAll(/^# TYPE (\S+)/gm), ([, name]) => name);
  const manual = readFileSync(inRepository('docs/operations.md'), 'utf8');
  for (const name of names) assert.ok(manual.includes(`\`${name}\``), name);
  for (const [name] of readFileSync(inRepository('deploy/prometheus/rules.yaml'), 'utf8').matchAll(/tingfeng_\w+/g))
    assert.ok(names.includes(name.replace(/_bucket$/, '')), name);

  if (spawnSync('promtool').error && !process.env.CI)
    return t.skip("promtool, from Debian's prometheus, is not installed");
  for (const args of [['metrics'], ['config', inRepository('deploy/prometheus/prometheus.yaml')]]) {
    const { status, stderr } = spawnSync('promtool', ['check', ...args], { input: text });
    assert.equal(status, 0, String(stderr));
  }
});

test('a process that cannot write to its log is alive and not ready, until it can', async () => {
  using file = new DatabaseSync(logFile, { timeout: 30_000 });
  assert.equal(await codeOf(`${monitor.url}/livez`), 200);
  file.exec(`CREATE TRIGGER broken BEFORE INSERT ON "topic:readings" BEGIN SELECT RAISE(FAIL, 'disk full'); END`);
  for (const url of [monitor.url, statusUrl]) {
    await eventually(async () => assert.equal(await codeOf(`${url}/healthz`), 503));
    assert.equal(await codeOf(`${url}/livez`), 200);
  }
  file.exec('DROP TRIGGER broken');
  await eventually(async () => assert.equal(await codeOf(`${monitor.url}/healthz`), 200));
});

test('a stop finishes the push in flight, says that it is stopping, and logs only JSON', async () => {
  const headers = { authorization: `Bearer ${monitor.token}`, expect: '100-continue' };
  const push = request(`${monitor.url}/api/v1/messages`, { method: 'POST', headers });
  await once(push, 'continue');
  const ended = monitor.stop();
  await eventually(async () =>
    assert.deepEqual(await (await fetch(`${statusUrl}/healthz`)).json(), { status: 'stopping' }),
  );
  const [response] = await once(push.end('[{"text": "最后一条"}]'), 'response');
  assert.equal(response.resume().statusCode, 202);

  const { status, stderr } = await ended;
  assert.equal(status, 0);
  const lines = jsonLines(stderr);
  assert.ok(lines.every(({ time, role, level }) => time && role && level));
  assert.deepEqual(
    lines.filter(({ role, level }) => role === 'main' && level === 'info').map(({ msg }) => msg),
    ['Starting', 'Started', 'Stopping', 'Stopped'],
  );
  assert.equal(lines.find(({ msg }) => msg.includes('dead-letters')).role, 'intake');
});
