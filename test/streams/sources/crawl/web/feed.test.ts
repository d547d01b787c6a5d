import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { feedItems } from '../../../../../streams/sources/crawl/engines/web/feed-items.ts';
import { Page } from '../../../../../streams/sources/crawl/fetching/page.ts';
import { crawlLoop } from '../../../../rig/crawl-loop.ts';
import { realData } from '../../../../rig/real-data.ts';
import { namesArePublic, newsPage, redirectTo, webSite } from '../../../../rig/web-site.ts';

const { file: feeds, skip } = realData('pages/feeds');
const item = (link, summary = '摘要') =>
  `<item><title>标题</title><link>${link}</link><description>${summary}</description></item>`;
const rss = (...items) => `<rss version="2.0"><channel><title>新闻</title>${items.join('')}</channel></rss>`;
const texts = (loop) =>
  loop
    .messages()
    .map(({ text }) => text)
    .toSorted((a, b) => (a < b ? -1 : 1));
const fullText = '食堂涨价，后勤处今天发布了详细的说明。';

const saved = {
  'Big5_sinica.edu.tw.xml': [/^新年快樂$/, '2005-02-02T03:45:25+08:00', '隨機客', /^學號 學期成績\nB9/],
  'GB2312_acnnewswire.net.xml': [/^JCB 与中国银联/, '2005-12-27T13:08:54+09:00', 'Chris Lui', /^唯一以亚洲/],
  'GB2312_w3cn.org.xml': [/^如何以及何时使用sIFR$/, '2005-05-28T16:05:36+08:00', '阿宏', /^$/],
  'rss-ruanyifeng-0.xml': [/第 254 期/, '2023-05-12T00:07:46Z', '阮一峰', /^这里记录.*\n本杂志开源/],
  'rss-ruanyifeng.xml': [/第 255 期/, '2023-05-19T00:12:46Z', '阮一峰', /^这里记录.*\n本杂志开源/],
};
for (const [name, [title, time, author, text]] of Object.entries(saved)) {
  test(`${name} is read whole, in one request`, { skip }, async () => {
    const bytes = readFileSync(`${feeds}/${name}`);
    await using site = await webSite({ '/feed': bytes });
    await using loop = crawlLoop({ url: `${site.origin}/feed`, engine: 'feed' });
    await loop.once();
    const all = loop.messages();
    assert.equal(all.length, bytes.toString('latin1').match(/<(item|entry)[ >]/g).length);
    assert.match(all[0].title, title);
    assert.match(all[0].text, text);
    assert.deepEqual([all[0].time, all[0].author, site.takePages()], [Date.parse(time), author, ['/feed']]);
    assert.ok(all.every(({ time, url }) => time && url));
    assert.doesNotMatch(JSON.stringify(all), /\uFFFD|<\/?(p|br|a|div)\b|CDATA/);
  });
}

test('text comes out as it went in, whichever way a feed wraps it', () => {
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const wrappings = [
    (text) => `<content type="text">${escaped(text)}</content>`,
    (text) => `<content type="html">${escaped(`<p>${escaped(text)}</p>`)}</content>`,
    (text) => `<content type="html"><![CDATA[<p>${escaped(text)}</p>]]></content>`,
    (text) => `<content type="xhtml"><div><p>${escaped(text)}</p></div></content>`,
  ];
  const words = fc.string({ unit: fc.constantFrom('食', '🫣', '<b>', '&', '&amp;', '"', 'a'), minLength: 1 });
  const property = fc.property(words, fc.constantFrom(...wrappings), (text, wrap) => {
    const page = new Page(
      'http://a.test/',
      200,
      new Headers(),
      Buffer.from(`<feed><entry>${wrap(text)}</entry></feed>`),
    );
    assert.equal(feedItems(page, { zone: 'UTC', now: 0 })[0].text, text);
  });
  fc.assert(property, { seed: 3 });
});

test('RSS 1.0 is read, and a poll passes on only what is new or edited', async () => {
  const rdf = (...items) => `<?xml version="1.0"?><rdf:RDF><channel/>${items.join('')}</rdf:RDF>`;
  await using site = await webSite({ '/feed': rdf(item('/1'), item('/2')) });
  await using loop = crawlLoop({ url: `${site.origin}/feed` });
  await loop.advance();
  assert.equal(loop.sightings.splice(0).length, 2);
  site.pages['/feed'] = rdf(item('/3', '新的'), item('/1', '改过'), item('/2'));
  await loop.advance({ minutes: 6 });
  assert.deepEqual(texts(loop), ['改过', '新的']);
});

test('a feed that is empty only at first loses nothing, an empty one is healthy, and a broken one is not', async () => {
  const answers = [rss(), rss(item('/1')), rss(), rss(), rss(item('/2')).slice(0, -40)];
  await using site = await webSite({ '/feed': (response) => response.end(answers.shift()) });
  await using loop = crawlLoop({ url: `${site.origin}/feed` });
  for (const state of ['healthy', 'healthy', 'failing']) {
    await loop.once();
    assert.deepEqual([loop.health.state, loop.sightings.length], [state, 1]);
  }
});

test('with full text, an entry whose page cannot be had keeps its summary until it can', async () => {
  await using other = await webSite({ '/': newsPage('内部文件') });
  await using site = await webSite({
    '/feed': rss(item('/1'), item('/gone', '没了'), item(other.origin, '别处'), item('/down', '稍后')),
    '/1': newsPage('食堂涨价'),
    '/down': 503,
  });
  await using loop = crawlLoop({ url: `${site.origin}/feed`, fullText: true });
  await loop.advance();
  assert.deepEqual(
    [texts(loop), other.requests, loop.health.state],
    [['别处', '没了', '稍后', fullText], [], 'healthy'],
  );
  assert.match(loop.health.reason, /^Only a summary was kept/);
  Object.assign(site.pages, { '/down': newsPage('食堂涨价'), '/1': 503 });
  await loop.advance({ minutes: 6 });
  assert.deepEqual(texts(loop), ['别处', '没了', fullText, fullText]);
});

const searxng = (urls, unresponsive_engines = []) =>
  JSON.stringify({
    query: '食堂',
    results: urls.map((url) => ({ url, title: '标题', content: '片段', publishedDate: null })),
    unresponsive_engines,
  });

test("SearXNG's results are read from their own pages, once each and without the operator's cookie", async (t) => {
  namesArePublic(t);
  const results = 'http://search.test/search?q=x&format=json';
  await using proxy = await webSite({
    'http://search.test/search?q=x': '<meta name="generator" content="searxng/2026.8.22">',
    [results]: searxng(['http://news.test/1', 'http://news.test/1?utm_source=s', null]),
    [`${results}&pageno=2`]: searxng(['http://blog.test/2']),
    'http://news.test/1': newsPage('食堂涨价'),
    'http://blog.test/2': newsPage('食堂涨价'),
  });
  const settings = {
    url: 'http://search.test/search?q=x',
    proxy: proxy.origin,
    cookie: 'a=1',
    depth: 1,
    delaySeconds: 0,
  };
  await using loop = crawlLoop(settings);
  await loop.once();
  await loop.once();
  assert.deepEqual(
    loop.sightings.map(({ text }) => text),
    [fullText, fullText],
  );
  assert.ok(proxy.requests.every(({ path, headers }) => path.includes('search.test') === 'cookie' in headers));
});

test("no result reaches a private network, not even the search engine's own host", async () => {
  await using other = await webSite({});
  await using site = await webSite({ '/admin': redirectTo('/') });
  const urls = [other.origin, `${site.origin}/admin`];
  Object.assign(site.pages, { '/s?q=x': searxng(urls), '/rss?q=x': rss(...urls.map((url) => item(url, '片段'))) });
  for (const path of ['/s?q=x', '/rss?q=x']) {
    await using loop = crawlLoop({ url: site.origin + path });
    await loop.once();
    assert.deepEqual([texts(loop), site.takePages(), other.requests], [['片段', '片段'], [path], []]);
    assert.match(loop.health.reason, /is a private address/);
  }
});

test('no results is healthy, unless no search engine answered', async () => {
  await using site = await webSite({ '/s?q=x': searxng([]) });
  await using loop = crawlLoop({ url: `${site.origin}/s?q=x` });
  await loop.once();
  assert.equal(loop.health.state, 'healthy');
  site.pages['/s?q=x'] = searxng([], [['baidu', 'CAPTCHA']]);
  await loop.once();
  assert.deepEqual([loop.health.state, /baidu \(CAPTCHA\)/.test(loop.health.reason)], ['failing', true]);
});
