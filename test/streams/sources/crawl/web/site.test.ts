import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { pageId } from '../../../../../streams/sources/crawl/engines/web/normal-url.ts';
import { ReadPages } from '../../../../../streams/sources/crawl/spiders/read-pages.ts';
import { crawlLoop } from '../../../../rig/crawl-loop.ts';
import { listPage, newsPage, redirectTo, webSite } from '../../../../rig/web-site.ts';

const campus = () =>
  webSite({
    '/': listPage('/a/', '/b/'),
    '/a/': listPage('/', '1', '2'),
    '/b/': listPage('/', '1', '/a/1?utm_source=x#top', '/a/index.html'),
    '/a/1': newsPage('食堂涨价', { links: ['/deep'] }),
    '/a/2': newsPage('宿舍停水'),
    '/b/1': newsPage('校车改线'),
    '/deep': newsPage('旧闻一则'),
  });
const titles = (loop) => loop.sightings.splice(0).map(({ title }) => title);

test('a site is read breadth first to its depth, each page once however it is spelt', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.deepEqual(site.takePages(), ['/', '/a/', '/b/', '/a/1', '/a/2', '/b/1']);
  assert.deepEqual([titles(loop), loop.health.state], [['食堂涨价', '宿舍停水', '校车改线'], 'healthy']);
});

test('depth first goes down each branch in turn', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin, order: 'depth', depth: 3 });
  await loop.once();
  assert.deepEqual(site.takePages(), ['/', '/a/', '/a/1', '/deep', '/a/2', '/b/', '/b/1']);
});

test('in either order, the articles are exactly those within the depth', async () => {
  const graphs = fc.array(fc.array(fc.nat(9), { maxLength: 3 }), { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(graphs, fc.constantFrom('breadth', 'depth'), async (graph, order) => {
    const pages = graph.map((to, i) => [`/${i}`, newsPage(`第${i}条新闻`, { links: to.map((j) => `/${j}`) })]);
    await using site = await webSite(Object.fromEntries(pages));
    await using loop = crawlLoop({ url: `${site.origin}/0`, order, depth: 3 });
    await loop.once();
    let within = [0];
    for (let step = 0; step < 3; step++) within = [...new Set([...within, ...within.flatMap((i) => graph[i])])];
    const found = titles(loop);
    assert.deepEqual([found.length, new Set(found)], [within.length, new Set(within.map((i) => `第${i}条新闻`))]);
  });
  const longWayFirst = [[1, 4], [2], [3], [5], [3], [], [], [], [], []];
  await fc.assert(property, { seed: 3, numRuns: 15, examples: [[longWayFirst, 'depth']] });
});

test('a round stops at its budget, and later ones read on across a restart', async () => {
  const paths = Array.from({ length: 50 }, (_, i) => `/${i}`);
  await using site = await webSite({
    '/': listPage(...paths),
    ...Object.fromEntries(paths.map((path) => [path, newsPage(`新闻${path}`)])),
  });
  await using loop = crawlLoop({ url: site.origin, pages: 30, revisitsPerHour: 0 });
  await loop.advance();
  assert.equal(site.takePages().length, 30);
  assert.match(loop.health.reason, /budget of 30 pages/);
  await loop.restartCrawler();
  await loop.advance({ minutes: 6 });
  assert.deepEqual([site.takePages().length, new Set(titles(loop)).size, loop.health.reason], [22, 50, null]);
});

test('links that the queue has no room for are not lost', async () => {
  const paths = Array.from({ length: 120 }, (_, i) => `/${i}?${'x'.repeat(3000)}`);
  await using site = await webSite({
    '/': listPage(...paths),
    ...Object.fromEntries(paths.map((path) => [path, newsPage('食堂涨价')])),
  });
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.deepEqual([loop.sightings.length, loop.messages().length, loop.health.reason], [120, 120, null]);
});

test('later polls find new articles: on the front page at once, and in sections less often', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin, revisitsPerHour: 0 });
  await loop.advance();
  site.takePages();
  titles(loop);
  Object.assign(site.pages, {
    '/': listPage('/top', '/a/', '/b/'),
    '/top': newsPage('头条新闻'),
    '/b/': listPage('2', '1'),
    '/b/2': newsPage('栏目新闻'),
  });
  await loop.advance({ minutes: 6 });
  assert.deepEqual([site.takePages(), titles(loop)], [['/', '/top'], ['头条新闻']]);
  await loop.advance({ minutes: 6 });
  assert.deepEqual([site.takePages(), titles(loop)], [['/', '/a/', '/b/', '/b/2'], ['栏目新闻']]);
});

test('revisits find an edited article, and those that are gone or lead to the front page', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin });
  await loop.advance();
  Object.assign(site.pages, {
    '/a/1': newsPage('食堂涨价', { text: '更正：食堂的价格保持不变。' }),
    '/a/2': 404,
    '/b/1': redirectTo('/'),
  });
  await loop.advance({ hours: 20 });
  assert.deepEqual(
    loop.messages().map(({ text, author }) => [text, author]),
    [['更正：食堂的价格保持不变。', '后勤处']],
  );
});

test('further seeds are read, and other sites, files, sign-outs and what robots.txt forbids are not', async () => {
  await using other = await webSite({ '/': newsPage('内部文件') });
  await using site = await webSite({
    '/robots.txt': 'User-agent: *\nDisallow: /closed',
    '/': listPage(other.origin, '/away', '/a.pdf', '/member.php?action=logout', '/closed', '/dead', 'javascript:go()'),
    '/away': redirectTo(other.origin),
    '/unlinked/': listPage('1', '2'),
    '/unlinked/1': newsPage('食堂涨价'),
    '/unlinked/2': newsPage('宿舍停水'),
  });
  await using loop = crawlLoop({ url: site.origin, seeds: [`${site.origin}/unlinked/`] });
  await loop.once();
  assert.deepEqual(site.takePages(), ['/', '/unlinked/', '/away', '/dead', '/unlinked/1', '/unlinked/2']);
  assert.deepEqual([titles(loop).length, other.requests, loop.health.state], [2, [], 'healthy']);
  assert.match(loop.health.reason, /is a private address/);
});

test('a page that fails is tried again, and a site that refuses most pages or has no article is not healthy', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin });
  Object.assign(site.pages, { '/a/2': 500, '/b/1': 404 });
  await loop.once();
  assert.match(loop.health.reason, /a\/2 answered 500/);
  Object.assign(site.pages, { '/a/2': newsPage('宿舍停水'), '/b/1': newsPage('校车改线') });
  await loop.once();
  assert.deepEqual([titles(loop), loop.health.reason], [['食堂涨价', '宿舍停水', '校车改线'], null]);

  Object.assign(site.pages, { '/a/': 403, '/b/': 403 });
  await loop.once();
  assert.equal(loop.health.state, 'blocked');

  await using empty = await webSite({ '/': listPage('/a'), '/a': listPage('/') });
  await loop.once({ url: empty.origin });
  assert.equal(loop.health.state, 'changed');
});

test('a source that was found in collected text cannot reach even its own private host', async () => {
  await using site = await campus();
  await using loop = crawlLoop({ url: site.origin });
  loop.context.setControl([{ ...loop.context.control().sources[0], found: true }]);
  await loop.advance();
  assert.deepEqual([loop.health.state, site.requests], ['blocked', []]);
});

test('spellings of one address have one id, and different pages never do', () => {
  const same = ['http://A.test:80/x/index.html?b=2&a=%7e#top', 'https://a.test/y/../x/?a=~&utm_source=w&b=2'];
  assert.equal(new Set(same.map(pageId)).size, 1);
  const long = 'x'.repeat(300);
  const different = ['/x', '/X', '/x?id=1', '/x?id=2', '/x?kw=%CA%B3', '/x?kw=%CC%C3', `/${long}1`, `/${long}2`];
  assert.equal(new Set(different.map((path) => pageId(`http://a.test${path}`))).size, different.length);
});

test('a filter that answers "perhaps" to everything loses no page', () => {
  const read = new ReadPages();
  const urls = Array.from({ length: 2000 }, (_, i) => `http://a.test/${i}`);
  for (const url of urls.slice(0, 1000)) read.add(url, 1);
  const saturated = { ...read.saved, filter: Buffer.alloc(70, 255).toString('base64') };
  for (const saved of [read.saved, saturated]) {
    const restored = new ReadPages(saved);
    assert.deepEqual(
      urls.filter((url) => restored.has(url)),
      urls.slice(0, 1000),
    );
  }
});
