import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sourceSettings } from '../../../streams/settings/source-settings.ts';
import { sourceOf } from '../../rig/crawl-loop.ts';

const nameOf = (url) => sourceOf({ url }).name;

test('a source is named after its address, readably and without secrets', () => {
  assert.equal(nameOf('https://bbs.example/forum-2-1.html#top'), 'bbs.example/forum-2-1.html');
  assert.equal(nameOf('https://bbs.example/f?kw=食堂'), 'bbs.example/f?kw=食堂');
  assert.match(nameOf('https://bbs.example/rss?token=made-up'), /^bbs\.example\/rss~\w{8}$/);
  const [one, two] = ['1', '2'].map((end) => nameOf(`https://bbs.example/${'a'.repeat(200)}${end}`));
  assert.ok(one !== two && one.length === 100);
});

test("a backfill date is in the source's zone", () => {
  const { since } = sourceOf({ url: 'https://bbs.example/', since: '2026-03-15', zone: 'Asia/Tokyo' });
  assert.equal(since, Date.parse('2026-03-15T00:00:00+09:00'));
});

for (const [key, value, mend] of [
  ['url', 'bbs.example', /starts with http/],
  ['url', 'file:///tmp/board.html', /starts with http/],
  ['url', 'https://me:made-up@bbs.example/', /Authorization header/],
  ['zone', 'Beijing', /such as Asia\/Shanghai/],
  ['since', '昨天', /such as 2026-03-15/],
  ['cookie', 'auth=made-up\nx: y', /one line/],
  ['engine', 'unheard-of', /discuz/],
]) {
  test(`${key}: ${JSON.stringify(value)} is refused with the mend`, () => {
    const [issue] = sourceSettings.safeParse({ url: 'https://bbs.example/', [key]: value }).error.issues;
    assert.deepEqual(issue.path, [key]);
    assert.match(issue.message, mend);
  });
}
