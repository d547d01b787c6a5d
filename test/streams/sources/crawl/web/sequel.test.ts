import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPageOf } from '../../../../../streams/sources/crawl/engines/web/sequel.ts';
import { crawlLoop } from '../../../../rig/crawl-loop.ts';
import { listPage, newsPage, webSite } from '../../../../rig/web-site.ts';

const intro = '编者按：食堂的价格引起了许多同学的关注。';
const part = (number) => `这是报道的第${number}部分，后勤处作了说明。`;
const whole = [intro, part(1), part(2), part(3)].join('\n');
const pageOf = (text, pager) => `${newsPage('食堂涨价', { text: `${intro}</p><p>${text}` })}<div>${pager}</div>`;

const threePages = () =>
  webSite({
    '/': listPage('/57.html'),
    '/feed': '<rss><channel><item><title>食堂涨价</title><link>/57.html</link></item></channel></rss>',
    '/57.html': pageOf(part(1), '<a href="57_1.html">1</a> <a href="57_2.html">2</a> <a href="57_3.html">3</a>'),
    '/57_2.html': pageOf(part(2), '<a href="58.html">下一篇</a> <a href="57_3.html">下一页</a>'),
    '/57_3.html': pageOf(part(3), '<a href="58.html">下一页</a>'),
  });
const texts = (loop) => loop.messages().map(({ text }) => text);

for (const [kind, path] of Object.entries({ 'an article': '/57.html', 'a feed': '/feed', 'a site': '/' })) {
  test(`from ${kind}, three pages are one post, and an edit to the last is found`, async () => {
    await using site = await threePages();
    await using loop = crawlLoop({ url: site.origin + path, fullText: true });
    await loop.advance();
    assert.deepEqual(texts(loop), [whole]);
    assert.deepEqual(new Set(site.takePages()), new Set([path, '/57.html', '/57_2.html', '/57_3.html']));
    site.pages['/57_3.html'] = pageOf(part(4), '');
    await loop.advance({ days: 1 });
    assert.deepEqual(texts(loop), [whole.replace(part(3), part(4))]);
  });
}

test('a later page that fails is waited for, and one that is gone is said to be left out', async () => {
  await using site = await threePages();
  site.pages['/57_3.html'] = 500;
  await using loop = crawlLoop({ url: `${site.origin}/57.html` });
  await loop.advance();
  assert.deepEqual([texts(loop), loop.health.state], [[], 'failing']);
  site.pages['/57_3.html'] = 404;
  await loop.advance({ minutes: 1 });
  assert.deepEqual([texts(loop), loop.health.state], [[[intro, part(1), part(2)].join('\n')], 'healthy']);
  assert.match(loop.health.reason, /Part of an article was left out.*57_3/);
});

test('with depth 0, no further page is asked for', async () => {
  await using site = await threePages();
  await using loop = crawlLoop({ url: `${site.origin}/57.html`, depth: 0 });
  await loop.once();
  assert.deepEqual([texts(loop), site.takePages()], [[`${intro}\n${part(1)}`], ['/57.html']]);
});

test("only an article's own address with a page number is a page of it", () => {
  const follows = (pair) => isPageOf(...pair.split(' ').map((path) => new URL(path, 'http://news.test').href));
  const pages = ['/57-2.shtml /57.shtml', '/a/2/ /a/', '/a/index_1.htm /a/', '/57?page=2 /57', '/?p=5&page=2 /?p=5'];
  const others = ['/58.html /57.html', '/572.html /57.html', '/?p=6 /?p=5', '/?p=2 /?p=1', '//b.test/57_2 /57'];
  for (const pair of [...pages, '/v?id=5&page=2 /v?id=5&page=1']) assert.ok(follows(pair), pair);
  for (const pair of [...others, '/v?id=6&page=2 /v?id=5', '/57 /57']) assert.ok(!follows(pair), pair);
});
