import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startMonitor } from '../../rig/monitor.ts';

const PUBLIC_URL = 'https://tingfeng.example.org';
const PASSWORD = 'a long enough password';
const monitor = await startMonitor({ publicUrl: PUBLIC_URL });
after(() => monitor.stop());
await monitor.command(['user', 'add', 'duty', '--role', 'analyst', '--password-stdin'], PASSWORD);

const visit = (path, init) => fetch(monitor.url + path, { redirect: 'manual', ...init });
const cookieOf = (response) => response.headers.get('set-cookie').split(';')[0];
const whoIs = async (cookie) => (await (await visit('/api/v1/session', { headers: { cookie } })).json()).name;
const signIn = (password, headers) =>
  visit('/api/v1/session', {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ name: 'duty', password }),
  });

test('a link signs in once, and a look at it beforehand does not use it up', async () => {
  const link = new URL(await monitor.signInLink()).pathname;
  assert.equal((await visit(link, { method: 'HEAD' })).headers.get('set-cookie'), null);

  const first = await visit(link);
  assert.equal(first.headers.get('location'), '/');
  for (const flag of [/HttpOnly/, /SameSite=Lax/, /Secure/]) assert.match(first.headers.get('set-cookie'), flag);
  assert.ok(await whoIs(cookieOf(first)));

  assert.equal((await visit(link)).headers.get('location'), '/sign-in?link=used');
  const again = await visit(link, { headers: { cookie: cookieOf(first) } });
  assert.equal(again.headers.get('location'), '/', 'whoever is still signed in goes on to the wall');
});

test('a password signs in, and signing out ends the session on the server', async () => {
  assert.equal((await signIn('a guess')).status, 401);
  const cookie = cookieOf(await signIn(PASSWORD));
  assert.equal(await whoIs(cookie), 'duty');
  assert.equal((await visit('/api/v1/session', { method: 'DELETE', headers: { cookie } })).status, 204);
  assert.equal(await whoIs(cookie), undefined);
});

test("the cookie is named after the port, and another monitor's is ignored", async () => {
  const cookie = cookieOf(await signIn(PASSWORD));
  assert.ok(cookie.startsWith(`tingfeng_${new URL(monitor.url).port}=`));
  assert.equal(await whoIs(`tingfeng_1=other; ${cookie}`), 'duty');
});

test('a page on another origin cannot use the cookie, or sign in', async () => {
  const cookie = cookieOf(await signIn(PASSWORD));
  const pushFrom = async (origin) =>
    (await (await visit('/api/v1/messages', { method: 'POST', body: '[]', headers: { cookie, origin } })).json()).error
      ?.code;
  for (const origin of ['http://127.0.0.1:1', 'https://blog.example.org', 'null']) {
    assert.equal(await pushFrom(origin), 'cross_origin');
  }
  for (const origin of [monitor.url, PUBLIC_URL]) assert.notEqual(await pushFrom(origin), 'cross_origin');
  assert.equal((await signIn(PASSWORD, { origin: 'https://blog.example.org' })).status, 403);
});

test('guessing is throttled for the address that guesses', async () => {
  const guesser = { 'x-forwarded-for': '192.0.2.1' };
  const answers = await Promise.all(Array.from({ length: 11 }, () => signIn('a guess', guesser)));
  const throttled = answers.filter(({ status }) => status === 429);
  assert.equal(throttled.length, 1);
  assert.ok(Number(throttled[0].headers.get('retry-after')) > 0);
  assert.equal((await signIn(PASSWORD)).status, 200);
});
