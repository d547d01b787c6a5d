import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planCrawls } from '../../../../processors/crawl/plan-crawls.ts';
import { nextPoll, watched } from '../../../rig/watched-forum.ts';

test('a crawler that dies in a long thread is followed by one that resumes at once', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('长帖', { replies: 299 });
  const stuck = Promise.withResolvers();
  forum.interfere = ({ url }) => url.endsWith('&page=25') && (stuck.resolve() ?? true);
  loop.tick();
  await stuck.promise;
  assert.deepEqual(loop.flags(), [1]);
  forum.interfere = undefined;
  forum.takePaths();
  await loop.restartCrawler();
  assert.deepEqual(loop.collected(), forum.contents());
  assert.deepEqual(loop.flags(), [0]);
  assert.equal(forum.takePaths().length, 11);
});

test('the flag stays up while messages cannot be written to the log', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题', { replies: 3 });
  loop.beforeAppend = (outputs) =>
    assert.ok(
      outputs.every(({ value }) => value.kind !== 'message'),
      'the log is down',
    );
  await loop.advance();
  assert.deepEqual(loop.flags(), [1]);
  loop.beforeAppend = undefined;
  await loop.advance(nextPoll);
  assert.deepEqual([loop.flags(), loop.collected()], [[0], forum.contents()]);
});

test('a thread that claims 131 replies and yields none makes the source unhealthy until it yields them', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题', { replies: 131 });
  forum.interfere = ({ url }, response, render) =>
    url.includes('viewthread') && response.end(render(url).replace(/<div id="post_2">.*/s, ''));
  await loop.advance();
  assert.deepEqual([loop.health.state, loop.flags()], ['changed', [1]]);
  assert.match(loop.health.reason, /claims 131 replies and shows none/);
  forum.interfere = undefined;
  await loop.advance(nextPoll);
  assert.deepEqual([loop.health.state, loop.collected()], ['healthy', forum.contents()]);
});

const walls = [
  [
    'a login notice',
    '<div id="messagetext" class="alert_info"><p>抱歉，您尚未登录，没有权限访问该版块</p></div>',
    'blocked',
    /尚未登录/,
  ],
  ['a refusal in XML', '<root><![CDATA[抱歉，您尚未登录]]></root>', 'blocked', /login/],
  ['a login form', '<form><input type="password"></form>', 'blocked', /login/],
  ['a captcha', '<title>请输入验证码</title>', 'blocked', /captcha/],
  ['a new design', '<main>焕然一新</main>', 'changed', /does not show/],
];
for (const [what, page, state, reason] of walls) {
  for (const part of ['forumdisplay', 'viewthread', 'commentmore']) {
    test(`${what} with status 200 in place of ${part} makes the source ${state}, and nothing is marked done`, async () => {
      await using site = await watched();
      const { forum, loop } = site;
      await loop.advance();
      const thread = forum.post('话题', { replies: 1 });
      for (let i = 0; i < 6; i++) forum.comment(thread.floors[1], `点评${i}`);
      forum.interfere = ({ url }, response) => url.includes(part) && response.end(page);
      await loop.advance(nextPoll);
      assert.equal(loop.health.state, state);
      assert.match(loop.health.reason, reason);
      assert.ok(!loop.flags().includes(0));
      forum.interfere = undefined;
      await loop.advance(nextPoll);
      assert.deepEqual([loop.health.state, loop.collected()], ['healthy', forum.contents()]);
    });
  }
}

test('a list that is empty when first asked for is asked for again, and one that stays so has changed', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题');
  let empties = 1;
  forum.interfere = ({ url }, response, render) =>
    url.includes('forumdisplay') && empties-- > 0 && response.end(render(url).replaceAll('normalthread_', 'row_'));
  await loop.advance();
  assert.deepEqual(loop.collected(), forum.contents());
  empties = 2;
  await loop.advance(nextPoll);
  assert.equal(loop.health.state, 'changed');
});

test('comment pages that robots.txt rules out are left, said to be, and not taken for deleted', async () => {
  await using site = await watched({ revisitsPerHour: 240 });
  const { forum, loop } = site;
  forum.robots = 'User-agent: *\nDisallow: /*?mod=misc*';
  const [, reply] = forum.post('话题', { replies: 1 }).floors;
  for (let i = 0; i < 5; i++) forum.comment(reply, `点评${i}`);
  await loop.advance();
  forum.comment(reply, '把最早的挤到下一页');
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
  assert.match(loop.health.reason, /Some comments are left out: robots.txt/);
  assert.ok(!forum.takePaths().some((path) => path.includes('mod=misc')));
});

test('a long Retry-After is waited out, even across a restart', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题');
  forum.interfere = (_, response) => response.writeHead(429, { 'retry-after': '3600' }).end();
  await loop.advance();
  assert.deepEqual([loop.health.state, forum.takePaths().length], ['blocked', 1]);
  forum.interfere = undefined;
  await loop.restartCrawler();
  await loop.advance({ minutes: 59 });
  assert.deepEqual(forum.takePaths(), []);
  await loop.advance({ minutes: 2 });
  assert.deepEqual([loop.health.state, loop.collected()], ['healthy', forum.contents()]);
});

test('a board whose threads all answer 404 has changed, but one deleted thread means nothing', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题');
  await loop.advance();
  forum.interfere = ({ url }, response) => url.includes('viewthread') && response.writeHead(404).end();
  forum.post('广告');
  await loop.advance(nextPoll);
  assert.equal(loop.health.state, 'healthy');
  for (let i = 0; i < 4; i++) forum.post(`新帖${i}`);
  await loop.advance(nextPoll);
  assert.equal(loop.health.state, 'changed');
});

test('new threads are collected while a backfill is stuck further down', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  for (let i = 0; i < 90; i++) forum.post(`旧帖${i}`);
  forum.interfere = ({ url }, response) => url.endsWith('fid=2&page=4') && response.writeHead(500).end();
  await loop.advance();
  for (let i = 0; i < 25; i++) forum.post(`新帖${i}`);
  await loop.advance(nextPoll);
  assert.equal(loop.messages().filter(({ text }) => text.startsWith('新帖')).length, 25);
  forum.interfere = undefined;
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('a list counts as read only once its entries are in the log, whichever partitions they are in', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题', { replies: 3 });
  // Only the entries' partition is down.
  loop.beforeAppend = (outputs) => {
    const others = outputs.filter(({ value }) => value.kind !== 'entry');
    if (others.length === outputs.length) return;
    for (const { value } of others) planCrawls(loop.context).report(value);
    throw new Error('the log is down');
  };
  await loop.advance();
  loop.beforeAppend = undefined;
  await loop.advance(nextPoll);
  assert.deepEqual(loop.collected(), forum.contents());
});

test('a board that shows a notice of maintenance when first polled is collected once it is back', async () => {
  await using site = await watched();
  const { forum, loop } = site;
  forum.post('话题', { replies: 3 });
  const notice = `<title>系统维护</title><p>${'网站正在升级维护，给您带来的不便敬请谅解。'.repeat(3)}</p>`;
  forum.interfere = (_, response) => response.end(notice);
  await loop.advance();
  forum.interfere = undefined;
  loop.sightings.length = 0;
  await loop.advance(nextPoll);
  assert.deepEqual([loop.health.state, loop.collected()], ['healthy', forum.contents()]);
});
