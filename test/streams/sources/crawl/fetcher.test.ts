import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Fetcher } from '../../../../streams/sources/crawl/fetching/fetcher.ts';
import { isOwnHost } from '../../../../streams/sources/crawl/fetching/transport.ts';
import { sourceOf } from '../../../rig/crawl-loop.ts';
import { newFolder } from '../../../rig/folder.ts';
import { webServer } from '../../../rig/web-server.ts';

/** A site with these answers by path, named as a source. */
async function site(t, routes, settings = {}) {
  const server = await webServer((request, response) => {
    const route = routes[request.url] ?? ((missing) => missing.writeHead(404).end());
    if (typeof route === 'function') route(response);
    else response.end(route);
  });
  const fetcher = new Fetcher();
  t.after(() => Promise.all([fetcher.close(), server[Symbol.asyncDispose]()]));
  const source = sourceOf({ url: server.origin, ...settings });
  return { ...server, get: (path) => fetcher.get(source, new URL(path, server.origin).href) };
}

const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const typed =
  (type, ...parts) =>
  (response) =>
    response.writeHead(200, { 'content-type': type }).end(Buffer.concat(parts.map((part) => Buffer.from(part))));

test('pages are decoded by their header or their own declaration', async (t) => {
  const gbk = Buffer.from('d6ece946bbf9', 'hex');
  const big5 = Buffer.from('bb4fc657', 'hex');
  const { get } = await site(t, {
    '/header': typed('text/html; charset=GB2312', gbk),
    '/meta': typed('text/html', '<meta http-equiv="Content-Type" content="text/html; charset=gb2312">', gbk),
    '/big5': typed('text/html', '<meta charset="big5">', big5),
    '/xml': typed('text/xml', '<?xml version="1.0" encoding="gbk"?>', gbk),
    '/bare': '朱镕基',
  });
  for (const path of ['/header', '/meta', '/xml', '/bare']) assert.match((await get(path)).text, /朱镕基$/, path);
  assert.match((await get('/big5')).text, /臺灣$/);
});

test('a Chinese name in an address is encoded once, however it comes', async (t) => {
  const encoded = '/f?kw=%E9%A3%9F%E5%A0%82';
  const raw = Buffer.from('/f?kw=食堂').toString('latin1');
  const { get } = await site(t, { [encoded]: 'found', '/raw': redirect(raw), '/encoded': redirect(encoded) });
  for (const path of ['/f?kw=食堂', encoded, '/raw', '/encoded']) assert.equal((await get(path)).text, 'found', path);
});

test('robots.txt is read once and obeyed, after a redirect too', async (t) => {
  const routes = {
    '/robots.txt': 'User-agent: *\nAllow: /\n\nUser-agent: Tingfeng\nDisallow: /closed',
    '/closed': 'x',
    '/open': 'x',
    '/door': redirect('/closed'),
  };
  const { get, takePaths } = await site(t, routes);
  await get('/open');
  await assert.rejects(get('/door'), /robots.txt does not allow 127.0.0.1:\d+\/closed/);
  assert.deepEqual(takePaths(), ['/robots.txt', '/open', '/door']);
  assert.equal((await (await site(t, routes, { obeyRobots: false })).get('/closed')).text, 'x');
});

test('nothing is fetched while robots.txt is failing', async (t) => {
  const { get, takePaths } = await site(t, { '/robots.txt': (response) => response.writeHead(503).end(), '/': 'x' });
  await assert.rejects(get('/'), /robots.txt answered 503/);
  assert.ok(!takePaths().includes('/'));
});

for (const { what, robots, settings } of [
  { what: 'Crawl-delay', robots: 'User-agent: *\nCrawl-delay: 0.1', settings: {} },
  { what: "the operator's delay", robots: '', settings: { delaySeconds: 0.1 } },
]) {
  test(`requests made at once are spaced by ${what}`, async (t) => {
    const { get } = await site(t, { '/robots.txt': robots, '/': 'x' }, settings);
    const earliest = performance.now() + 400;
    await Promise.all([get('/'), get('/'), get('/'), get('/')]);
    // A lower bound, which no load on the machine can break.
    assert.ok(performance.now() >= earliest);
  });
}

test('a Crawl-delay of hours is reported, not slept through', async (t) => {
  const { get } = await site(t, { '/robots.txt': 'User-agent: *\nCrawl-delay: 7200', '/': 'x' });
  await assert.rejects(get('/'), ({ problem }) => problem.state === 'blocked' && problem.waitMilliseconds > 7_000_000);
});

test('a short Retry-After is waited for, and a long one keeps every request from the host', async (t) => {
  const waits = ['1'];
  const { get, requests } = await site(t, {
    '/': (response) =>
      waits.length > 0 ? response.writeHead(429, { 'retry-after': waits.pop() }).end() : response.end('x'),
  });
  assert.equal((await get('/')).text, 'x');
  assert.ok(requests[2].at - requests[1].at >= 1000);
  waits.push(new Date(Date.now() + 3_600_000).toUTCString());
  await assert.rejects(get('/'), ({ problem }) => problem.waitMilliseconds > 3_000_000);
  await assert.rejects(get('/other'), /too many requests/);
  assert.equal(requests.length, 4);
});

test('oversized, endless and circular answers are cut off with the reason', async (t) => {
  const flood = (response) => response.write(Buffer.alloc(2 ** 20), (error) => error || flood(response));
  const large = await site(t, {
    '/flood': flood,
    '/packed': (response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(20 * 2 ** 20))),
    '/loop': redirect('/loop'),
    '/deep': '<div>'.repeat(500_000),
  });
  await assert.rejects(large.get('/flood'), /larger than 16 MB/);
  await assert.rejects(large.get('/packed'), /larger than 16 MB/);
  await assert.rejects(large.get('/loop'), /redirects more than 8 times/);
  await assert.rejects(
    large.get('/deep').then((page) => page.$),
    /nest more than 1000 deep/,
  );
  const slow = await site(t, { '/': (response) => response.write('x') }, { timeoutSeconds: 0.1, obeyRobots: false });
  await assert.rejects(slow.get('/'), /cut off after 0.1 seconds/);
});

test('a link or redirect to a private server that the source does not name is refused', async (t) => {
  await using other = await webServer((_, response) => response.end('private'));
  const byName = other.origin.replace('127.0.0.1', 'localhost');
  const { get } = await site(t, { '/address': redirect(other.origin), '/name': redirect(byName) });
  for (const url of [other.origin, byName, '/address', '/name'])
    await assert.rejects(get(url), /is a private address/, url);
  assert.deepEqual(other.requests, []);
});

test("it says who it is, and sends the operator's cookie and headers to the source's host", async (t) => {
  const { get, requests } = await site(t, { '/': 'x' }, { cookie: 'auth=made-up', headers: { 'X-Team': 'duty' } });
  await get('/');
  const { headers } = requests.at(-1);
  assert.deepEqual([headers.cookie, headers['x-team']], ['auth=made-up', 'duty']);
  assert.match(headers['user-agent'], /^Tingfeng\//);
});

test('a reason leaves out the secret parts of an address', async (t) => {
  const { get } = await site(t, {});
  await assert.rejects(get('/feed?id=7&access_token=made-up'), /feed\?id=7 answered 404/);
});

test('a proxy carries every request, and opens no way to a private server', async (t) => {
  await using other = await webServer((_, response) => response.end('private'));
  await using proxy = await webServer((_, response) => response.end('by proxy'));
  const { get, requests, origin } = await site(t, { '/': 'direct' }, { proxy: proxy.origin });
  assert.equal((await get('/')).text, 'by proxy');
  await assert.rejects(get(other.origin.replace('127.0.0.1', 'localhost')), /is a private address/);
  assert.deepEqual([proxy.takePaths(), requests], [[`${origin}/robots.txt`, `${origin}/`], []]);
});

test("only the very host and port that the operator named, and never a downgrade, counts as the source's own", () => {
  const owns = (named, url) => isOwnHost(sourceOf({ url: named }), new URL(url));
  assert.ok(owns('http://bbs.example/a', 'https://bbs.example/b'));
  for (const url of ['http://bbs.example/', 'https://img.bbs.example/', 'https://bbs.example:8443/']) {
    assert.ok(!owns('https://bbs.example/', url), url);
  }
});

test('a certificate that nobody vouches for is refused', async (t) => {
  const folder = newFolder();
  const selfSigned = 'req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', selfSigned.split(' '), { cwd: folder, stdio: 'ignore' });
  const pems = { key: readFileSync(`${folder}/key.pem`), cert: readFileSync(`${folder}/cert.pem`) };
  const server = createServer(pems, (_, response) => response.end('x'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const fetcher = new Fetcher();
  t.after(() => fetcher.close().then(() => server.close()));
  const url = `https://127.0.0.1:${server.address().port}/`;
  await assert.rejects(fetcher.get(sourceOf({ url }), url), /self-signed certificate/);
});
