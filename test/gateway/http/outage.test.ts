import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { io } from 'socket.io-client';
import { startGateway } from '../../../gateway/gateway.ts';
import { openEmbeddedLog } from '../../../streams/log/embedded/embedded-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { openInlet } from '../../../streams/sources/inlet.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { control } from '../../../topics/control.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';

// The gateway runs in this process, on the real log and stores, so that the test can watch and break their calls.
const data = newFolder();
const log = openEmbeddedLog({ file: join(data, 'log.db'), partitions: 1 });
const stores = await openStores({ data });
const { accounts } = stores;
const services = { log, accounts, setup: {}, inlet: openInlet(log, 'Asia/Shanghai') };
const token = await accounts.createToken({ role: 'admin', name: 'script' });
const options = { host: '127.0.0.1', port: 0, demo: false, requestsPerMinute: 12_000, sockets: 10 };
const gateway = await startGateway(services, options, { scrape: async () => async () => 'up 1\n' });
after(async () => {
  await gateway.close();
  await Promise.all([log.close(), stores.close()]);
});

const request = (path, init) => fetch(gateway.url + path, { headers: { authorization: `Bearer ${token}` }, ...init });
const down = () => Promise.reject(new Error('MySQL at db.internal: connection lost'));

test('requests are recorded without their secrets, even if the store is down at first', async (t) => {
  const record = t.mock.method(accounts, 'record');
  record.mock.mockImplementationOnce(down);
  const link = await accounts.createSignInLink({ role: 'viewer' });
  assert.equal((await request('/api/v1/alerts?monitor=all')).status, 200);
  await request(`/sign-in/${link}`, { redirect: 'manual' });
  await request(`/sign-in/${link}/mistyped`);

  const recorded = () => record.mock.calls.slice(1).flatMap(({ arguments: [operations] }) => operations);
  await eventually(() =>
    assert.deepEqual(
      recorded().map(({ route, status }) => `${status} ${route}`),
      ['200 /api/v1/alerts', '303 /sign-in/:secret', '404 (unknown)'],
    ),
  );
  assert.equal(recorded()[0].user, 'script');
  assert.doesNotMatch(JSON.stringify(recorded()), /tf_/);
});

test('while the accounts are down, requests get 503 and connected screens carry on', async (t) => {
  const socket = io(gateway.url, { transports: ['websocket'], auth: { token } });
  t.after(() => socket.close());
  const changes = [];
  socket.on('change', (change, acknowledge) => {
    changes.push(change);
    acknowledge();
  });
  await new Promise((resolve) => socket.on('snapshot', (_, acknowledge) => resolve(acknowledge())));

  const identify = t.mock.method(accounts, 'identify', down);
  await eventually(() => assert.ok(identify.mock.callCount() > 0, "the screen's token is checked again"));
  await publish(log, [control.put({ kind: 'rule', name: 'Water', query: '停水' })]);
  await eventually(() => assert.ok(changes.some(({ rules }) => rules === 1)));

  const response = await request('/api/v1/alerts');
  assert.deepEqual([response.status, response.headers.has('retry-after')], [503, true]);
  assert.doesNotMatch(await response.text(), /db\.internal/);
});

test('while the accounts are down, only a token that was pushing may go on', async (t) => {
  const push = async (secret) => {
    const init = { method: 'POST', body: '[{"text": "停水"}]', headers: { authorization: `Bearer ${secret}` } };
    return (await request('/api/v1/messages', init)).status;
  };
  const unused = await accounts.createToken({ role: 'admin', name: 'unused' });
  const revoked = await accounts.createToken({ role: 'admin', name: 'revoked' });
  assert.deepEqual([await push(token), await push(revoked)], [202, 202]);
  await accounts.credentials.revoke(
    { kind: 'token' },
    (await accounts.credentials.list({ kind: 'token' })).find(({ name }) => name === 'revoked').id,
  );
  assert.equal(await push(revoked), 401);

  t.mock.method(accounts, 'identify', down);
  assert.deepEqual([await push(token), await push(unused), await push(revoked)], [202, 503, 503]);
  const later = Date.now() + 11 * 60_000;
  t.mock.method(Date, 'now', () => later);
  assert.equal(await push(token), 503);
});

test('a scraper is answered while the accounts are down or silent, until it is found to be revoked', async (t) => {
  const scrape = async () => (await request('/metrics')).status;
  assert.equal(await scrape(), 200);
  const identify = t.mock.method(accounts, 'identify', down);
  assert.equal(await scrape(), 200);
  const late = Promise.withResolvers();
  identify.mock.mockImplementation(() => late.promise);
  assert.equal(await scrape(), 200);
  late.resolve(null);
  identify.mock.mockImplementation(down);
  assert.equal(await scrape(), 503);
});

test('a push is told to wait while analysis is far behind', async (t) => {
  t.mock.method(log, 'lag', async () => 1e9);
  // The backlog is measured once a second.
  await eventually(async () => {
    const response = await request('/api/v1/messages', { method: 'POST', body: '[{"text": "食堂涨价"}]' });
    assert.deepEqual([response.status, response.headers.has('retry-after')], [429, true]);
  });
});

test('a port that is in use is a mistake that names the mend', async () => {
  const port = Number(new URL(gateway.url).port);
  await assert.rejects(startGateway(services, { ...options, port }), { name: 'Mistake', message: /in use.*--port/ });
});
