import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { ptt as engine } from '../../../../../streams/sources/crawl/engines/forums/ptt.ts';
import { Page } from '../../../../../streams/sources/crawl/fetching/page.ts';
import { article, ptt, row } from '../../../../rig/forums/ptt.ts';
import { standIn } from '../../../../rig/forums/stand-in.ts';

const reading = { zone: 'UTC', now: Date.parse('2040-01-01') };
const pageOf = (body) => new Page('https://ptt.example/bbs/Sample/index.html', 200, new Headers(), Buffer.from(body));

function pushesRead(time, pushes) {
  const page = pageOf(article({ title: '標題', floors: [{ author: 'a', text: '內文' }, ...pushes] }));
  const { floors } = engine.thread(page, { post: { id: `M.${time / 1000}.A.001` } }, reading);
  return floors.slice(1).map(({ message }) => message);
}

test('the age check is a wall, and the reason says how the operator answers it', async () => {
  await using site = await standIn(ptt, { cookie: undefined });
  await site.loop.advance();
  assert.equal(site.loop.health.state, 'blocked');
  assert.match(site.loop.health.reason, /over 18.*"cookie: over18=1"/);
});

test('articles that pass the newest page between two polls are all collected', async () => {
  await using site = await standIn(ptt);
  await site.loop.advance();
  for (let i = 0; i < 8; i++) site.board.open(`新文章${i}`, 1);
  await site.loop.advance({ minutes: 6 });
  assert.deepEqual(site.collected(), site.written());
});

test('爆 and X are scores', () => {
  const rows = ['爆', 'X3', '7', ''].map((score, i) =>
    row(score, `<a href="/bbs/Sample/M.170000000${i}.A.001.html">文</a>`),
  );
  const { entries } = engine.list(pageOf(`<div class="r-list-container">${rows.join('')}</div>`), reading);
  assert.deepEqual(
    entries.map(({ post }) => post.likes),
    [0, 7, 0, 100],
  );
});

test('the same push twice is two replies', () => {
  const push = { author: 'b', text: '推', time: 1_700_000_100_000 };
  assert.equal(new Set(pushesRead(1_700_000_000_000, [push, push]).map(({ id }) => id)).size, 2);
});

test('pushes get their years back, even those that a forwarded article brought with it', () => {
  const minutes = (least, most) => fc.integer({ min: least * 1440, max: most * 1440 }).map((count) => count * 60_000);
  const story = fc.property(minutes(17_000, 21_000), fc.array(minutes(-20, 300), { maxLength: 8 }), (start, gaps) => {
    let time = start;
    const pushes = gaps.map((gap) => ({ author: 'b', text: '推', time: (time += gap) }));
    assert.deepEqual(
      pushesRead(start, pushes).map((push) => push.time),
      pushes.map((push) => push.time),
    );
  });
  fc.assert(story, { seed: 3 });
});
