import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { mock, test } from 'node:test';
import ipaddr from 'ipaddr.js';
import { settingsFrom } from '../../../../streams/settings/load-settings.ts';
import { control } from '../../../../topics/control.ts';
import { health } from '../../../../topics/health.ts';
import { hotLinks } from '../../../../topics/links.ts';
import { driver } from '../../../rig/driver.ts';
import { webServer } from '../../../rig/web-server.ts';

// The guard is the real one. It is only told that one loopback address, where these tests' sites live, is public.
const PUBLIC = '127.0.0.2';
const classify = ipaddr.process.bind(ipaddr);
mock.method(ipaddr, 'process', (address) => (address === PUBLIC ? { range: () => 'unicast' } : classify(address)));

/** A "public" site. Each route is a status, headers and a body. */
async function site(routes = {}) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    if (url !== '/robots.txt') asked.push({ path: url, at: performance.now() });
    const [status, headers, body] = routes[url] ?? [404];
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  await once(server.listen(0, PUBLIC), 'listening');
  const host = `${PUBLIC}:${server.address().port}`;
  return {
    host,
    routes,
    asked,
    url: (path) => `http://${host}${path}`,
    paths: () => asked.map(({ path }) => path),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

const redirect = (location, status = 302) => [status, { location }];
const article = (title, more = '') => {
  const body = `<p>${'记者从后勤处了解到，食堂的菜价将从下周起恢复原价，平价窗口也会增加。'.repeat(8)}</p>`;
  return [
    200,
    {},
    `<html><head><title>${title}</title></head><body><article><h1>${title}</h1>${body}${more}</article></body></html>`,
  ];
};

const watching = (links) => driver({ links, sources: [] });
let serial = 0;
const citing = (url, likes = 0) => ({
  id: `${++serial}`,
  text: `食堂涨价的事情，学校今天回应了${url}我觉得说得还算清楚`,
  likes,
});

/** Lets a ranking be acted on, and returns the next. */
async function ranking(monitor) {
  await monitor.advance({ seconds: 5 });
  await (await monitor.resources().resolver()).idle();
  for (let turn = 0; turn < 2; turn++) await monitor.advance({ seconds: 5 });
  return (await monitor.read(hotLinks)).at(-1);
}

test('short links of every kind add up at their page, and each is asked for once, a second apart', async () => {
  using news = await site();
  const page = news.url('/story');
  using short = await site({
    '/a': redirect(page, 301),
    '/b': redirect(`${page}?utm_source=weibo`, 307),
    '/c': redirect('/d', 308),
    '/d': [200, {}, `<META HTTP-EQUIV="Refresh" CONTENT="0; URL='${page}'">`],
    '/e': redirect(page),
  });
  await using monitor = await watching({ shorteners: [short.host], pagesPerHour: 0 });
  await monitor.send([...['/a', '/b', '/c', '/e'].map(short.url), page].map((url) => citing(url)));
  await ranking(monitor);
  await monitor.restart();
  await monitor.send([citing(short.url('/a'))]);
  const { pages, sites, unresolved } = await ranking(monitor);
  assert.deepEqual(
    pages.map(({ url, count }) => [url, count]),
    [[page, 6]],
  );
  assert.deepEqual([sites.map(({ site }) => site), unresolved], [[news.host], []]);
  assert.deepEqual(
    short.paths().sort((a, b) => a.localeCompare(b)),
    ['/a', '/b', '/c', '/d', '/e'],
  );
  assert.ok(short.asked.at(-1).at - short.asked[0].at > 3000);
  assert.deepEqual(news.paths(), []);
});

test('a link that cannot be followed stays short, with the reason', async () => {
  const chain = Object.fromEntries([0, 1, 2, 3, 4, 5].map((n) => [`/${n}`, redirect(`/${n + 1}`)]));
  const cases = [
    [{ '/0': redirect('/1'), '/1': redirect('/0') }, /in a loop/],
    [chain, /more than 5 times/],
    [{ '/0': redirect('javascript:alert(1)') }, /does not redirect to a web page/],
    [{}, /no such page/],
    [{ '/robots.txt': [200, {}, 'User-agent: *\nDisallow: /0'], '/0': redirect('/') }, /robots.txt does not allow/],
    [{ '/robots.txt': [200, {}, 'User-agent: *\nDisallow: /'], '/0': redirect('/') }, /robots.txt does not allow/],
  ];
  using stack = new DisposableStack();
  const shorts = await Promise.all(cases.map(async ([routes]) => stack.use(await site(routes))));
  await using monitor = await watching({ shorteners: shorts.map(({ host }) => host) });
  await monitor.send(shorts.map((short) => citing(short.url('/0'), 100)));
  const { pages, sites } = await ranking(monitor);
  for (const [at, [, reason]] of cases.entries()) {
    assert.match(pages.find(({ url }) => url === shorts[at].url('/0')).problem, reason);
  }
  assert.deepEqual(sites, []);
  assert.deepEqual(
    shorts.map(({ asked }) => asked.length),
    [2, 5, 1, 1, 0, 0],
  );
});

test('a shortener that asks for a pause gets it, and a failure that may pass is tried again', async () => {
  using busy = await site({ '/a': [429, { 'retry-after': '3600' }], '/b': redirect('/') });
  using flaky = await site({ '/a': [503] });
  await using monitor = await watching({ shorteners: [busy.host, flaky.host], pagesPerHour: 0 });
  await monitor.send([citing(busy.url('/a'), 9), citing(busy.url('/b')), citing(flaky.url('/a'), 99)]);
  assert.match((await ranking(monitor)).pages[0].problem, /503/);
  flaky.routes['/a'] = redirect(`http://${PUBLIC}:1/story`);
  await monitor.advance({ minutes: 11 });
  assert.equal((await ranking(monitor)).pages[0].url, `http://${PUBLIC}:1/story`);
  assert.deepEqual(busy.paths(), ['/a']);
});

test('a link that leads to a private address, directly or by redirect, is refused', async () => {
  await using inside = await webServer((_, response) => response.end('secret'));
  using short = await site({ '/a': redirect(`${inside.origin}/by-short-link`) });
  using news = await site({ '/story': redirect(`${inside.origin}/by-page`) });
  await using privateShort = await webServer((_, response) => response.end());
  const shorteners = [short.host, new URL(privateShort.origin).host];
  await using monitor = await watching({ shorteners, pagesPerHour: 600, sitesPerDay: 1 });
  const urls = [`${inside.origin}/direct`, short.url('/a'), `${privateShort.origin}/a`, news.url('/story')];
  await monitor.send(urls.map((url, at) => citing(url, 1000 - 200 * at)));
  await ranking(monitor);
  const { pages } = await ranking(monitor);
  for (const { problem } of pages.slice(1, 3)) assert.match(problem, /private address/);
  const refused = (await monitor.read(health)).filter(({ reason }) => reason?.includes('private address'));
  assert.equal(new Set(refused.map(({ source }) => source)).size, 3);
  assert.deepEqual([inside.requests, privateShort.requests], [[], []]);
});

test('hot pages are fetched as articles: hottest first, once each, within the budget', async () => {
  using news = await site({ '/warm': article('食堂加窗口'), '/cold': article('无人问津') });
  news.routes['/hot'] = article('食堂恢复原价', `<p>另见 ${news.url('/more')} 的报道。</p>`);
  await using monitor = await watching({ pagesPerHour: 2 });
  await monitor.send([citing(news.url('/warm'), 50), citing(news.url('/hot'), 500), citing(news.url('/cold'))]);
  const { pages } = await ranking(monitor);
  assert.deepEqual(
    pages.map(({ title }) => title),
    ['食堂恢复原价', null, null],
  );
  const { source, text } = (await monitor.messages()).at(-1);
  assert.equal(source, `link:${news.host}/hot`);
  assert.match(text, /平价窗口/);

  await monitor.restart({ links: { pagesPerHour: 2 } });
  for (let turn = 0; turn < 3; turn++) {
    await monitor.advance({ minutes: 31 });
    await ranking(monitor);
  }
  assert.deepEqual(news.paths(), ['/hot', '/warm']);
  const sources = new Map((await monitor.entries(control)).map(({ key, value }) => [key, value]));
  assert.deepEqual([...sources.values()], [null, null]);
});

test('top sites are crawled only when the operator says so, in rank order', async () => {
  using top = await site({
    '/': article('首页', [1, 2, 3, 4].map((n) => `<a href="/news/${n}.html">新闻${n}</a>`).join('')),
  });
  for (const n of [1, 2, 3, 4]) top.routes[`/news/${n}.html`] = article(`新闻${n}`);
  using second = await site({ '/': article('第二') });
  const cited = [citing(second.url('/x'), 500), citing(top.url('/x'), 5000)];
  {
    await using monitor = await watching({ pagesPerHour: 0 });
    await monitor.send(cited);
    await ranking(monitor);
    assert.deepEqual(top.paths(), []);
  }
  await using monitor = await watching({ pagesPerHour: 0, sitesPerDay: 24, pagesPerSite: 3 });
  await monitor.send(cited);
  await ranking(monitor);
  assert.deepEqual([top.paths(), second.paths()], [['/', '/news/1.html', '/news/2.html'], []]);
  await monitor.advance({ hours: 1 });
  await ranking(monitor);
  assert.equal(second.paths()[0], '/');
});

test('nothing is requested offline, or for a ranking from the past', async () => {
  using short = await site({ '/a': redirect('/') });
  using news = await site();
  const offline = driver({ links: { shorteners: [short.host], resolve: false, pagesPerHour: 0 }, sources: [] });
  const replayed = driver({ links: { shorteners: [short.host] } }, { roles: ['intake', 'hotspots', 'crawl'] });
  for (const opening of [offline, replayed]) {
    await using monitor = await opening;
    await monitor.send([citing(short.url('/a'), 500), citing(news.url('/story'), 500)]);
    assert.equal((await ranking(monitor)).pages.length, 2);
  }
  assert.deepEqual([short.paths(), news.paths()], [[], []]);
  const { resolve, pagesPerHour, sitesPerDay } = settingsFrom({ links: 'offline' }).links;
  assert.deepEqual([resolve, pagesPerHour, sitesPerDay], [false, 0, 0]);
});

test('wrong settings are named', () => {
  assert.throws(() => settingsFrom({ links: 'off' }), /links: must be "offline"/);
  assert.throws(
    () => settingsFrom({ links: { shorteners: ['https://s.example/'] } }),
    /shorteners\[0\]: must be a host/,
  );
  assert.throws(() => settingsFrom({ links: { sites: 3 } }), /no such key.*sitesPerDay/);
});
