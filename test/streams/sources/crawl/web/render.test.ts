import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { test } from 'node:test';
import { Fetcher } from '../../../../../streams/sources/crawl/fetching/fetcher.ts';
import { Renderer } from '../../../../../streams/sources/crawl/fetching/renderer.ts';
import { crawlLoop, sourceOf } from '../../../../rig/crawl-loop.ts';
import { namesArePublic, newsPage, redirectTo, webSite } from '../../../../rig/web-site.ts';

function rendering(t, settings, chromium = process.env.CHROMIUM) {
  const renderer = new Renderer(new Fetcher(), chromium);
  t.after(() => renderer.close());
  return (url = settings.url) => renderer.get(sourceOf({ render: true, ...settings }), url);
}

test('a page that fetches its own text is read, and without render the health says how', async () => {
  await using site = await webSite({
    '/1': '<body><img src="/photo"><script src="/app.js"></script>',
    '/app.js': `fetch('/api', { method: 'POST', body: '食堂涨价' }).then((r) => r.text()).then((html) => document.body.innerHTML = html)`,
    '/api': async (response, request) => response.end(newsPage(String(Buffer.concat(await request.toArray())))),
  });
  await using loop = crawlLoop({ url: `${site.origin}/1`, cookie: 'a=1' });
  await loop.once();
  assert.match(loop.health.reason, /set "render: true"/);
  site.takePages();
  await loop.once({ render: true });
  assert.deepEqual(
    loop.sightings.map(({ title }) => title),
    ['食堂涨价'],
  );
  assert.ok(
    site.requests.every(({ headers }) => headers.cookie === 'a=1' && headers['user-agent'].startsWith('Tingfeng')),
  );
  assert.deepEqual(site.takePages(), ['/1', '/app.js', '/api']);
});

test('nothing that a page does reaches another private server, or what robots.txt forbids', async (t) => {
  await using other = await webSite({});
  let contacts = 0;
  other.server.on('connection', () => contacts++);
  await using udp = createSocket('udp4').on('message', () => contacts++);
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  const { host } = new URL(other.origin);
  await using site = await webSite({
    '/robots.txt': 'User-agent: *\nDisallow: /closed',
    '/away': redirectTo(other.origin),
    '/': `<link rel="preconnect" href="//${host}"><link rel="prefetch" href="//${host}/p"><iframe src="//${host}"></iframe>
      <img src="//${host}"><script src="//${host}"></script><script>
      for (const url of ['//${host}', '/away', '/closed']) fetch(url);
      navigator.sendBeacon('//${host}');
      new WebSocket('ws://${host}');
      new Worker(URL.createObjectURL(new Blob(['fetch("http://${host}"); new WebSocket("ws://${host}")'])));
      open('//${host}');
      const urls = ['turn:127.0.0.1:${udp.address().port}', 'turn:${host}?transport=tcp'];
      const peer = new RTCPeerConnection({ iceServers: [{ urls, username: 'a', credential: 'b' }] });
      peer.createDataChannel('x');
      peer.setLocalDescription().then(() => document.body.append('all ' + 'tried'));
      </script>`,
  });
  const page = await rendering(t, { url: site.origin })();
  assert.match(page.text, /all tried/);
  assert.deepEqual([contacts, site.takePages()], [0, ['/', '/away']]);
});

test("a stranger's page cannot read the operator's own private host", async (t) => {
  namesArePublic(t);
  await using own = await webSite({});
  const script = `fetch('${own.origin}/secret').catch(() => document.write('was ' + 'refused'))`;
  await using proxy = await webSite({ 'http://news.test/1': `<script>${script}</script>` });
  const page = await rendering(t, { url: own.origin, proxy: proxy.origin })('http://news.test/1');
  assert.match(page.text, /was refused/);
  assert.deepEqual([proxy.takePages(), own.requests], [['http://news.test/1'], []]);
});

test('a page that never ends, one whose data fails and a missing browser are each named', async (t) => {
  await using site = await webSite({
    '/': '<script>for (;;);</script>',
    '/1': '<script>fetch("/api")</script>',
    '/api': 500,
  });
  await assert.rejects(rendering(t, { url: site.origin, timeoutSeconds: 1 })(), /did not finish in 3 seconds/);
  await assert.rejects(rendering(t, { url: `${site.origin}/1` })(), /api answered 500/);
  await assert.rejects(rendering(t, { url: site.origin }, '/no/chromium')(), /\/no\/chromium is not a program/);
});
