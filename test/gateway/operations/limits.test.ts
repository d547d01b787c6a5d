import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { io } from 'socket.io-client';
import { startMonitor } from '../../../gateway/monitor.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { fieldLimits } from '../../../streams/sources/limits.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';

const many = (count, item) => Array.from({ length: count }, (_, at) => item(String(at)));
const channel = (name) => ({ name, type: 'webhook', url: 'https://a.test/hook', secret: 'shared-secret' });
const limits = { requestsPerMinute: 70, sockets: 3 };
// With a public URL, a proxy on loopback says who is calling.
const settings = settingsFrom({
  data: newFolder(),
  port: 0,
  links: 'offline',
  publicUrl: 'http://a.test',
  channels: many(1000, channel),
  ...limits,
});
const monitor = await startMonitor(settings, { roles: ['gateway'] });
const stores = await openStores(settings);
const { accounts } = stores;
after(() => Promise.all([monitor[Symbol.asyncDispose](), stores.close()]));

const newToken = () => accounts.createToken({ role: 'admin' });
function call(token, path, body, from = '192.0.2.1') {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'x-forwarded-for': from };
  return fetch(monitor.url + path, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
}
async function refusal(answer) {
  const response = await answer;
  const { error } = await response.json();
  return `${response.status} ${error?.code}: ${error?.message}`;
}

test('each body that is too large is refused unread, with its limit', async () => {
  const token = await newToken();
  for (const [path, bytes] of [
    ['corrections', 2 ** 16],
    ['setup/sources', 2 ** 20],
    ['rules', 2 ** 21],
    ['rules/import', 2 ** 23],
  ]) {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'content-length': bytes + 1,
    };
    const asking = request(`${monitor.url}/api/v1/${path}`, { method: 'POST', headers });
    asking.flushHeaders();
    const [response] = await once(asking, 'response');
    assert.equal(response.statusCode, 413, path);
    assert.match((await json(response)).error.message, new RegExp(`over ${bytes.toLocaleString('en')} bytes`));
    asking.destroy();
  }
});

test('a field, a rule or a list past its limit is refused, and one at its limit is taken', async () => {
  const token = await newToken();
  for (const [field, most] of Object.entries(fieldLimits)) {
    const push = (length) =>
      call(token, '/api/v1/messages', [{ text: '', [field]: 'http://a.test/'.padEnd(length, 'a') }]);
    assert.equal((await push(most)).status, 202, field);
    assert.match(await refusal(push(most + 1)), new RegExp(`^400 invalid_message.*${field}`));
  }
  for (const [path, body, expected] of [
    ['rules', { name: 'long', query: '哈 '.repeat(10_001) }, /at most 20000 characters/],
    ['rules', { name: '名'.repeat(101), query: '哈' }, /100 characters/],
    ['deletions', { messages: many(201, (id) => ({ source: 'a', id })) }, /messages: .*200/],
    ['inbox/acknowledge', { alerts: many(501, String) }, /alerts: .*500/],
    ['inbox/a/note', { note: '记'.repeat(2001) }, /note: .*2000/],
    ['messages?limit=1001', null, /limit: .*1000/],
  ] as const) {
    const told = await refusal(call(token, `/api/v1/${path}`, body));
    assert.match(told, /^400/);
    assert.match(told, expected);
  }
});

test('one more than may be saved is refused, with how many that is', async () => {
  const token = await newToken();
  for (const name of many(97, String)) await accounts.roles.create(name, { permissions: [], menu: [] });
  for (const [path, body, expected] of [
    ['channels', channel('more'), /^409 conflict: There may be 1000 channels/],
    ['roles', { name: 'more', permissions: [], menu: [] }, /^409 conflict: There may be 100 roles/],
  ] as const)
    assert.match(await refusal(call(token, `/api/v1/${path}`, body)), expected);

  const save = (name) => call(token, '/api/v1/setup/monitors', { name, sources: ['push'] });
  for (const name of many(50, String)) assert.equal((await save(name)).status, 201);
  assert.match(await refusal(save('more')), /^409 conflict: .*50/);
});

test('an overlong address is refused, and so is a 61st briefing in a minute', async () => {
  const token = await newToken();
  assert.match(await refusal(call(token, `/api/v1/messages?q=${'a'.repeat(2 ** 18)}`)), /^431 too_large/);
  const answers = await Promise.all(many(61, () => call(token, '/api/v1/briefing?format=none')));
  assert.deepEqual(Object.keys(Object.groupBy(answers, ({ status }) => status)), ['400', '429']);
  assert.equal(answers.filter(({ status }) => status === 429).length, 1);
});

test('a token or a stranger that asks too often is told when to return, and holds up nobody else', async () => {
  const [greedy, other] = [await newToken(), await newToken()];
  for (const [token, usual] of [
    [greedy, 200],
    ['wrong', 401],
  ]) {
    const ask = () => call(token, '/api/v1/session', null, '192.0.2.2');
    for (let count = 0; count < limits.requestsPerMinute; count++) assert.equal((await ask()).status, usual);
    const response = await ask();
    assert.ok(Number(response.headers.get('retry-after')) > 0);
    assert.match(await refusal(response), /^429 throttled.*70 requests a minute/);
  }
  assert.equal((await call(other, '/api/v1/session', null, '192.0.2.2')).status, 200);
  assert.equal((await call(greedy, '/api/v1/messages', [{ text: '好' }], '192.0.2.2')).status, 202);
  assert.equal((await call('', '/livez', null, '192.0.2.2')).status, 200);
});

test('wrong passwords from many addresses are limited by account, but not for an address that it has used', async () => {
  const password = 'a long enough password';
  await accounts.saveUser({ name: 'duty', role: 'viewer', password });
  const signIn = (from, name, given) => call('', '/api/v1/session', { name, password: given }, `198.51.100.${from}`);
  assert.equal((await signIn(100, 'duty', password)).status, 200);
  const guesses = await Promise.all(Array.from({ length: 32 }, (_, from) => signIn(from, 'duty', 'a guess')));
  assert.equal(guesses.filter(({ status }) => status === 401).length, 30);
  assert.match(await refusal(signIn(50, 'duty', password)), /^429 throttled.*this account/);
  assert.equal((await signIn(50, 'another', 'a guess')).status, 401);
  assert.equal((await signIn(100, 'duty', password)).status, 200);
});

test('a socket past the limit is told so, and gets the place of one that leaves', async (t) => {
  const token = await newToken();
  function connect(auth = { token }) {
    const socket = io(monitor.url, { transports: ['websocket'], auth, forceNew: true, reconnection: false });
    t.after(() => socket.close());
    return new Promise((resolve) => socket.on('connect', () => resolve(socket)).on('connect_error', resolve));
  }
  assert.equal((await connect({})).data.code, 'unauthenticated');
  const outcomes = await Promise.all([connect(), connect(), connect(), connect()]);
  const [refused, ...more] = outcomes.filter((outcome) => outcome instanceof Error);
  assert.deepEqual([refused.data.code, more], ['overloaded', []]);
  assert.match(refused.message, /its 3 sockets/);
  assert.match(await (await call(token, '/metrics')).text(), /^tingfeng_screens_connected 3$/m);

  // More than a socket may send at once closes it.
  outcomes.find(({ connected }) => connected).emit('greeting', 'x'.repeat(17 * 1024));
  await eventually(async () => assert.ok((await connect()).connected));
});
