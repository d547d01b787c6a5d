import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crawlLoop, testClock } from '../../../rig/crawl-loop.ts';
import { testForum } from '../../../rig/test-forum.ts';
import { nextPoll, watched } from '../../../rig/watched-forum.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

for (const rewritten of [false, true]) {
  test(`a first crawl collects all three levels, with ${rewritten ? 'rewritten' : 'plain'} addresses`, async () => {
    await using site = await watched({}, { rewritten });
    const { forum, loop } = site;
    for (let i = 0; i < 44; i++) forum.post(`话题${i}`, { replies: i % 3 });
    const long = forum.post('食堂涨价', { replies: 24 });
    for (let i = 0; i < 13; i++) forum.comment(long.floors[12], `点评${i}`);
    forum.comment(long.floors[0], '点评楼主');
    await loop.advance();
    assert.deepEqual(loop.collected(), forum.contents());
    assert.equal(loop.health.state, 'healthy');
    assert.deepEqual(new Set(loop.flags()), new Set([0]));
    const paths = forum.takePaths();
    assert.equal(new Set(paths).size, paths.length);
  });
}

test('a second crawl of an unchanged board fetches only its first list page', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  for (let i = 0; i < 45; i++) forum.post(`话题${i}`, { replies: 1 });
  await loop.once();
  forum.takePaths();
  await loop.restartCrawler();
  await loop.once();
  assert.deepEqual(forum.takePaths(), ['/robots.txt', '/forum.php?mod=forumdisplay&fid=2&page=1']);
});

test('a crawl that is run once polls no more and revisits nothing', async () => {
  await using site = await watched({ revisitsPerHour: 240 });
  site.forum.post('话题');
  await site.loop.once();
  site.forum.takePaths();
  await site.loop.advance({ hours: 1 });
  assert.deepEqual(site.forum.takePaths(), []);
});

test('one new reply in a 50-page thread costs at most three requests, and recounts the post', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  for (let i = 0; i < 30; i++) forum.post(`话题${i}`);
  const thread = forum.post('长帖', { replies: 498 });
  for (let i = 0; i < 12; i++) forum.comment(thread.floors.at(-1), `点评${i}`);
  await loop.advance();
  for (const [text, requests] of [
    ['填满这一页', 2],
    ['开新的一页', 3],
  ]) {
    forum.takePaths();
    forum.reply(thread, text);
    await loop.advance(nextPoll);
    assert.equal(forum.takePaths().length, requests);
    assert.deepEqual(loop.collected(), forum.contents());
  }
  assert.equal(loop.messages().find(({ id }) => id === thread.id).comments, 500);
});

test('the crawl goes on past a whole page of old pinned threads', async () => {
  await using site = await watched();
  const { forum, loop, clock } = site;
  for (let i = 0; i < 23; i++) forum.post(`版规${i}`, { pinned: true, time: clock.now() - 400 * DAY });
  await loop.advance();
  for (let i = 0; i < 30; i++) forum.post(`新帖${i}`);
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('what was written over an hour before the source was first watched is historic', async () => {
  await using site = await watched();
  const { forum, loop, clock } = site;
  const old = forum.post('旧帖', { time: clock.now() - 2 * HOUR });
  forum.post('近帖', { time: clock.now() - HOUR / 2 });
  await loop.advance();
  forum.reply(old, '新回复');
  await loop.advance({ hours: 5 });
  const historic = Object.fromEntries(loop.messages().map(({ text, historic }) => [text, historic]));
  assert.deepEqual(historic, { 旧帖: true, 近帖: false, 新回复: false });
});

test('a backfill goes back 30 days, or to the date given, however many visits it takes', async () => {
  await using site = await watched();
  const { forum, loop, clock } = site;
  for (let i = 0; i < 480; i++) forum.post(`第${i}天`, { time: clock.now() - i * DAY });
  await loop.once();
  assert.equal(loop.messages().length, 40);
  await loop.once({ since: '2024-12-20' });
  assert.equal(loop.messages().length, 451);
});

test('depth 0 reads one page alone, be it a list or a thread', async () => {
  await using site = await watched({ depth: 0 });
  const { forum, loop } = site;
  for (let i = 0; i < 25; i++) forum.post(`话题${i}`, { replies: 14 });
  await loop.once();
  assert.equal(loop.sightings.splice(0).filter(({ title }) => title).length, 20);
  await loop.once({ url: `${forum.origin}/forum.php?mod=viewthread&tid=1&page=2` });
  assert.deepEqual(
    loop.sightings.map(({ id }) => id),
    ['p11', 'p12', 'p13', 'p14', 'p15'],
  );
  assert.equal(forum.takePaths().length, 3);
});

test('the address of any page of one thread watches that thread', async () => {
  const clock = testClock();
  await using forum = await testForum(clock);
  const thread = forum.post('单帖', { replies: 25 });
  await using loop = crawlLoop({ url: `${forum.origin}/thread-1-2-1.html`, revisitsPerHour: 0 }, clock);
  await loop.advance();
  forum.reply(thread, '后来的回复');
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('revisits find edits, comments, hidden floors and deletions, and that a thread is back', async () => {
  await using site = await watched({ revisitsPerHour: 240 });
  const { forum, loop } = site;
  const [kept, doomed] = [forum.post('留下', { replies: 22 }), forum.post('删掉', { replies: 2 })];
  for (let i = 0; i < 7; i++) forum.comment(kept.floors[1], `点评${i}`);
  await loop.advance();
  kept.floors[3].text = '改过了';
  kept.floors[4].banned = true;
  kept.floors[1].comments.pop();
  forum.comment(kept.floors[15], '新点评');
  forum.remove(doomed);
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
  assert.equal(loop.removed.size, 5);

  forum.threads.push(doomed);
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('a deletion that a new reply hides from the count is found without a revisit', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  const thread = forum.post('话题', { replies: 25 });
  await loop.advance();
  forum.remove(thread, thread.floors[2]);
  forum.reply(thread, '补位');
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('a reply that slips onto a page already read is not taken for deleted', async () => {
  await using site = await watched({ revisitsPerHour: 240 });
  const { forum, loop } = site;
  const thread = forum.post('话题', { replies: 15 });
  await loop.advance();
  const [doomed, slipping] = [thread.floors[2], thread.floors[10]];
  forum.interfere = ({ url }) => {
    if (url.endsWith('&page=2')) forum.remove(thread, doomed);
    assert.ok(!loop.removed.has(`p${slipping.number}`));
  };
  await loop.advance(nextPoll);
  assert.deepEqual([...loop.removed], [`p${doomed.number}`]);
});

test('lists and short threads are asked for only if they have changed', async () => {
  await using site = await watched({ revisitsPerHour: 240 }, { tagged: true });
  const { forum, loop } = site;
  const thread = forum.post('话题', { replies: 2 });
  await loop.advance();
  forum.takePaths();
  loop.sightings.length = 0;
  await loop.advance(nextPoll);
  assert.deepEqual(
    forum.requests.map(({ headers }) => 'if-none-match' in headers),
    [true, true],
  );
  assert.deepEqual([loop.sightings, loop.removed.size, loop.health.state], [[], 0, 'healthy']);
  thread.floors[1].text = '改过了';
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('the crawl ends though every page links to another', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题', { replies: 12 });
  forum.interfere = ({ url }, response, render) => {
    const onward = `${url.replace(/&page=\d+/, '')}&page=${Number(/page=(\d+)/.exec(url)?.[1] ?? 1) + 1}`;
    return response.end(
      render(url).replace(/(<\/strong>)(<\/div><\/body>)/, `$1<a class="nxt" href="${onward}">下一页</a>$2`),
    );
  };
  await loop.advance();
  assert.deepEqual(loop.collected(), forum.contents());
  assert.equal(forum.takePaths().length, 6);
});
