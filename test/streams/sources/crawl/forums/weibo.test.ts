import assert from 'node:assert/strict';
import { test } from 'node:test';
import { standIn } from '../../../../rig/forums/stand-in.ts';
import { refusal, TOKEN, weibo } from '../../../../rig/forums/weibo.ts';

const textOf = ({ loop }, thread) => loop.messages().find(({ id }) => id === String(thread.id)).text;

test('a long post is collected whole, and stays whole when it gets a comment', async () => {
  await using site = await standIn(weibo);
  site.long.floors[0].text = '很长的微博'.repeat(60);
  await site.loop.advance();
  site.board.reply(site.long, '新的评论');
  await site.loop.advance({ minutes: 6 });
  assert.deepEqual(site.collected(), site.written());
});

test('a repost quotes its original, and is kept when that is deleted', async () => {
  await using site = await standIn(weibo);
  const [repost, orphan] = site.board.threads.slice(-2);
  repost.original = { id: 1, text: '原文', user: { screen_name: '原作者' } };
  orphan.original = { id: 2, text: '抱歉，此微博已被作者删除。', deleted: '1' };
  await site.loop.advance();
  assert.deepEqual([textOf(site, repost), textOf(site, orphan)], ['校车的正文 //@原作者:原文', '选课的正文']);
});

test('an expired token is named as the cause, and the token appears nowhere but in its header', async () => {
  await using site = await standIn(weibo);
  await site.loop.advance();
  site.instead = () => refusal(403, 21327);
  await site.loop.advance({ minutes: 6 });
  assert.equal(site.loop.health.state, 'blocked');
  assert.match(site.loop.health.reason, /21327: the token has expired/);
  assert.ok(!JSON.stringify([site.loop.health, site.loop.sightings, site.server.takePaths()]).includes(TOKEN));
});

test('a source with no token, or with one in its address, is told what to do', async () => {
  await using bare = await standIn(weibo, { token: undefined });
  await using exposed = await standIn(weibo, {}, () => `${weibo.board()}?access_token=${TOKEN}`);
  await Promise.all([bare.loop.advance(), exposed.loop.advance()]);
  assert.match(bare.loop.health.reason, /Give the source a "token"/);
  assert.match(exposed.loop.health.reason, /give it as "token"/);
});

test('at the rate limit, nothing more is asked for until the hour is out', async () => {
  await using site = await standIn(weibo);
  site.instead = () => [...refusal(403, 10023), { date: 'Sun, 15 Mar 2026 01:10:00 GMT' }];
  await site.loop.advance();
  assert.match(site.loop.health.reason, /rate limit is reached/);
  assert.deepEqual(site.server.takePaths(), ['/robots.txt', weibo.board()]);
  // A new crawler knows nothing of the pause, so this shows that the planner keeps it.
  await site.loop.restartCrawler();
  site.instead = undefined;
  await site.loop.advance({ minutes: 45 });
  assert.deepEqual(site.server.takePaths(), []);
  await site.loop.advance({ minutes: 6 });
  assert.deepEqual(site.collected(), site.written());
});

test('a comment or two that never show are normal, and many are not', async () => {
  await using site = await standIn(weibo);
  const hiding = (thread) => (asked) => (asked.query.id === String(thread.id) ? { comments: [] } : undefined);
  site.instead = hiding(site.board.threads.at(-1));
  await site.loop.advance();
  assert.equal(site.loop.health.state, 'healthy');
  site.instead = hiding(site.board.open('热帖', 20));
  await site.loop.advance({ minutes: 6 });
  assert.match(site.loop.health.reason, /claims 20 replies and shows none/);
});
