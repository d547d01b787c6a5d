import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { io } from 'socket.io-client';
import { startMonitor } from '../../../gateway/monitor.ts';
import { defaultTree } from '../../../processors/categories/default-tree.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { fieldLimits } from '../../../streams/sources/limits.ts';
import { issue } from '../../../streams/stores/accounts/secrets.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { openTables } from '../../../streams/stores/tables/sqlite.ts';
import { control } from '../../../topics/control.ts';
import { newFolder } from '../../rig/folder.ts';
import { eventually } from '../../rig/monitor.ts';

const many = (count, item) => Array.from({ length: count }, (_, at) => item(String(at)));
const channel = (name) => ({ name, type: 'webhook', url: 'https://a.test/hook', secret: 'shared-secret' });
const limits = { requestsPerMinute: 70, sockets: 3 };
const settings = settingsFrom({
  data: newFolder(),
  port: 0,
  links: 'offline',
  trustedProxies: '10.0.0.5, 127.0.0.0/8',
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

test("wrong passwords from many addresses are limited by account, and a stranger's lock nobody else out", async () => {
  const password = 'a long enough password';
  await accounts.saveUser({ name: 'duty', role: 'viewer', password });
  const signIn = (from, name, given) => call('', '/api/v1/session', { name, password: given }, `198.51.100.${from}`);
  assert.equal((await signIn(100, 'duty', password)).status, 200);
  const guesses = await Promise.all(Array.from({ length: 32 }, (_, at) => signIn(at % 4, 'duty', 'a guess')));
  assert.equal(guesses.filter(({ status }) => status === 401).length, 30);
  assert.match(await refusal(signIn(0, 'duty', password)), /^429 throttled.*this account/);
  assert.equal((await signIn(0, 'another', 'a guess')).status, 401);
  assert.equal((await signIn(50, 'duty', password)).status, 200);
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

test('only a proxy that is named says who is calling', async () => {
  const headers = { 'content-type': 'application/json', 'x-forwarded-for': '192.0.2.7, 192.0.2.8, 10.0.0.5' };
  const body = JSON.stringify({ name: 'far', password: 'a long enough password' });
  await accounts.saveUser({ ...JSON.parse(body), role: 'viewer' });
  await fetch(`${monitor.url}/api/v1/session`, { method: 'POST', headers, body });
  assert.equal((await accounts.credentials.list({ kind: 'session', user: 'far' }))[0].address, '192.0.2.8');
  for (const trustedProxies of ['proxy.a.test', ['0.0.0.0/0'], true])
    assert.throws(() => settingsFrom({ trustedProxies }), /^Mistake: trustedProxies.*address/);
});

// The rest fill the monitor up, so they come last. They write past the API, where that would take minutes.
test('the last rule, subscription, schedule, source, category or word is taken, and one more is refused', async () => {
  const token = await newToken();
  const [rule, subscription, source] = [{ query: '停水' }, { channels: ['0'] }, { url: 'http://127.0.0.1:1/' }];
  const { control: read } = settingsFrom({
    channels: [channel('0')],
    rules: [{ name: 'a', ...rule }],
    subscriptions: [{ name: 'a', ...subscription }],
    sources: [source],
  });
  const like = (kind) => read.find((setting) => setting.kind === kind);
  const saved = (count, model) => many(count, (name) => control.put({ ...model, name, owner: 'li' }));
  const timing = { weekday: null, at: 480, zone: 'UTC', savedAt: 0 };
  const log = await openLog(settings);
  await publish(log, [
    ...saved(49_999, like('rule')),
    ...saved(9_999, like('subscription')),
    ...saved(499, { kind: 'schedule', monitor: 'all', ...subscription, ...timing }),
    ...saved(999, like('source')),
    ...saved(499 - defaultTree.length, { kind: 'category', words: ['停水'], examples: [] }),
  ]).finally(() => log.close());

  const post = (path, body) => call(token, `/api/v1/${path}`, body);
  for (const list of ['words', 'stopWords']) {
    assert.equal((await post(`setup/dictionary/${list}`, { words: many(5000, (at) => `w${at}`) })).status, 204);
    // Once these are in force, so is all that came before them.
    await eventually(async () => assert.ok((await (await post('setup/dictionary')).json()).saved[list].length));
    assert.match(await refusal(post(`setup/dictionary/${list}`, { words: ['more'] })), /^409 .*may have 5000/);
  }
  for (const [path, body, expected] of [
    ['rules', (name) => ({ name, ...rule }), /^409 .*may be 50000 rules/],
    ['subscriptions', (name) => ({ name, ...subscription }), /^409 .*may be 10000 subscriptions/],
    ['schedules', (name) => ({ name, ...subscription, at: '08:00' }), /^409 .*may be 500 schedules/],
    ['setup/sources', (name) => ({ name, ...source }), /^409 .*than the 1000 that/],
    ['setup/categories', (path) => ({ path, words: ['停水'] }), /^409 .*than the 500 that/],
  ] as const) {
    assert.equal((await post(path, body('last'))).status, 201, path);
    assert.match(await refusal(post(path, body('more'))), expected);
  }
});

test('so it is with tokens and links', async () => {
  const token = await newToken();
  await accounts.saveUser({ name: 'li', role: 'viewer', password: 'a long enough password' });
  const tokens = (await accounts.credentials.list({ kind: 'token', user: null })).length;
  const tables = await openTables(`${settings.data}/tables.db`);
  await tables.transact(async (within) => {
    for (const [kind, count, holder] of [
      ['token', 49, { admin: 'li' }],
      ['token', 999 - tokens, { role: 'viewer' }],
      ['display', 999, { monitor: 'all' }],
    ] as const)
      for (const name of many(count, String)) await issue(within, kind, { name, ...holder });
  });
  await tables.close();
  const own = () => accounts.credentials.create({ kind: 'token', user: 'li' });
  await own();
  await assert.rejects(own(), /may be 50 tokens/);
  for (const [path, body, expected] of [
    ['/api/v1/tokens', { role: 'viewer' }, /^409 .*may be 1000 tokens/],
    ['/api/v1/display-links', {}, /^409 .*may be 1000 display links/],
  ] as const) {
    assert.equal((await call(token, path, { name: 'last', ...body })).status, 201, path);
    assert.match(await refusal(call(token, path, { name: 'more', ...body })), expected);
  }
});
