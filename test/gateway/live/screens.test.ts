import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { io } from 'socket.io-client';
import { applyChange } from '../../../gateway/live/changes.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

const monitor = await startMonitor({ rules: ['停水'] });
after(() => monitor.stop());

/** Resolves once the snapshot has come, and rejects with the refusal's code. A frozen screen acknowledges nothing. */
function connect(t, auth, { extraHeaders = {}, frozen = false } = {}) {
  const socket = io(monitor.url, { transports: ['websocket'], forceNew: true, auth, extraHeaders });
  t.after(() => socket.close());
  const screen = { socket, frozen, changes: [], texts: () => screen.view.messages.map(({ text }) => text) };
  const received = (view, acknowledge) => {
    Object.assign(screen, { view, acknowledge });
    if (!screen.frozen) acknowledge();
  };
  socket.on('change', (change, acknowledge) => {
    screen.changes.push(change);
    received(applyChange(screen.view, change), acknowledge);
  });
  return new Promise((resolve, reject) => {
    socket.on('snapshot', (view, acknowledge) => resolve(received(view, acknowledge) ?? screen));
    socket.on('connect_error', ({ data }) => reject(data));
  });
}

const { token } = monitor;
const show = async (screen, text) => {
  await monitor.push([{ text }]);
  await eventually(() => assert.ok(screen.texts().includes(text)));
};

test('a screen gets a snapshot, then numbered changes that repeat nothing', async (t) => {
  const screen = await connect(t, { token });
  await show(screen, '图书馆今天人真多');
  await show(screen, '操场的灯终于修好了');

  assert.deepEqual(
    screen.changes.map(({ number }) => number),
    screen.changes.map((_, at) => at + 1),
  );
  assert.equal(screen.changes.filter((change) => JSON.stringify(change.messages)?.includes('人真多')).length, 1);
  const later = await connect(t, { token });
  assert.deepEqual(later.view.messages, screen.view.messages);
});

test('an alert in a long text comes as an excerpt around the match', async (t) => {
  const screen = await connect(t, { token });
  const filler = '今天在宿舍看了一整天的书。'.repeat(200);
  await monitor.push([{ text: `${filler}晚上又停水了。${filler}` }]);
  const { text, textSpans } = await eventually(() => screen.view.alerts[0].message);
  assert.equal(text.slice(textSpans[0].start, textSpans[0].end), '停水');
  assert.ok(text.length < 250);
});

test('a frozen screen holds nobody up, and catches up in one change', async (t) => {
  const frozen = await connect(t, { token }, { frozen: true });
  const other = await connect(t, { token });
  await show(other, '下午的讲座改到三楼了');
  await show(other, '明天早上有体育课吗');
  assert.equal(frozen.changes.length, 0);

  frozen.acknowledge();
  await eventually(() => assert.equal(frozen.changes.length, 1));
  assert.deepEqual(frozen.texts(), other.texts());
});

test('strangers and unknown monitors are turned away with a reason', async (t) => {
  await assert.rejects(connect(t, {}), { code: 'unauthenticated' });
  await assert.rejects(connect(t, { token: 'wrong' }), { code: 'unauthenticated' });
  await assert.rejects(connect(t, { token: { not: 'text' } }), { code: 'invalid_request' });
  await assert.rejects(connect(t, { token, monitor: 'nowhere' }), { code: 'unknown_monitor' });
});

test("a cookie works only from the monitor's own pages, and only until sign-out", async (t) => {
  const redeemed = await fetch(await monitor.signInLink('viewer'), { redirect: 'manual' });
  const [cookie] = redeemed.headers.get('set-cookie').split(';');
  const from = (origin) => connect(t, {}, { extraHeaders: { cookie, origin } });
  await assert.rejects(from('http://127.0.0.1:1'), { code: 'cross_origin' });

  const screen = await from(monitor.url);
  await fetch(`${monitor.url}/api/v1/session`, { method: 'DELETE', headers: { cookie } });
  await eventually(() => assert.equal(screen.socket.connected, false));
});
