import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { findLinks } from '../../../processors/links/find-links.ts';

const cases: [string, string, ...string[]][] = [
  ['Chinese runs straight on', '详见https://a.example/p?id=1大家快看', 'https://a.example/p?id=1'],
  ['full-width punctuation', '（https://a.example/p），对吧', 'https://a.example/p'],
  ['a bare short link', '视频t.cn/A6x9Zk3太好笑了', 'https://t.cn/A6x9Zk3'],
  ['a bare www', '上www.a.example查', 'http://www.a.example/'],
  ['a host that only ends like a shortener', 'cat.cn/abc me@t.cn/abc'],
  ['a repost chain', 'http://t.cn/abc//@张三:http://t.cn/def[笑]', 'http://t.cn/abc', 'http://t.cn/def'],
  ['two links with no gap', 'http://t.cn/abchttp://t.cn/def', 'http://t.cn/abc', 'http://t.cn/def'],
  [
    'a mention or a hashtag after it',
    'http://t.cn/abc@Tom http://t.cn/def#话题#',
    'http://t.cn/abc',
    'http://t.cn/def',
  ],
  ['a link as a parameter', 'http://a.example/go?to=http://b.example/', 'http://a.example/go?to=http://b.example/'],
  [
    'English punctuation',
    '(see http://a.example/x_(y)). Or http://b.example,ok?',
    'http://a.example/x_(y)',
    'http://b.example/',
  ],
  ['a Chinese entry', 'https://a.example/wiki/食堂 写了', 'https://a.example/wiki/%E9%A3%9F%E5%A0%82'],
  ['tracking and passwords', 'https://me:pw@a.example/s?wd=%CA%B3&utm_source=x#top', 'https://a.example/s?wd=%CA%B3'],
  ['one page written twice', 'https://www.a.example/p/ HTTP://M.A.example/p', 'https://www.a.example/p/'],
  ['pictures', 'https://i.a.example/x.JPG'],
  ['what is not a web page', 'ftp://a.example/x javascript:alert(1) http:// http://... http://食堂'],
];
for (const [what, text, ...expected] of cases) test(what, () => assert.deepEqual(findLinks(text), expected));

test('a link is found whole in any Chinese prose', () => {
  const prose = fc.string({ unit: fc.constantFrom(...Array.from('食堂涨价了，。！（）“”【】 😀')) });
  const link = fc.stringMatching(/^https:\/\/[a-l]{1,8}\.example\/[a-z0-9]{1,8}(\?id=\d{1,5})?$/);
  const isFound = fc.property(prose, link, prose, (before, url, after) =>
    assert.deepEqual(findLinks(before + url + after), [url]),
  );
  fc.assert(isFound, { seed: 1 });
});

test('whatever is found is a web address', () => {
  const unit = fc.constantFrom('http://', 't.cn/', 'www.', 'a.b', '/', '(', ')', '%', '@', ':', '=', '食', '.', '#');
  const isWeb = fc.property(fc.string({ unit }), (text) =>
    findLinks(text).every((url) => /^https?:$/.test(new URL(url).protocol)),
  );
  fc.assert(isWeb, { seed: 1, numRuns: 2000 });
});

test('the longest text gives at most ten links, and none that is overlong', () => {
  assert.equal(findLinks(Array.from({ length: 40_000 }, (_, n) => `http://a.example/${n}`).join(' ')).length, 10);
  assert.deepEqual(findLinks(`http://a.example/${'.'.repeat(1_000_000)}x`), []);
});
