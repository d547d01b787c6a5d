import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { startDemoForum } from '../../../deploy/demo/forum.ts';
import { jsonLines, tingfeng } from '../../rig/command.ts';
import { sourceOf } from '../../rig/crawl-loop.ts';
import { newFolder } from '../../rig/folder.ts';
import { listPage, newsPage, webSite } from '../../rig/web-site.ts';

test('preview samples a forum, and stores nothing', async (t) => {
  const forum = await startDemoForum({ live: false });
  t.after(() => forum.close());
  const cwd = newFolder();
  const { status, stdout, stderr } = await tingfeng(['preview', forum.url], { cwd });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^Engine +discuz\nListed +\d+\nSampled +post 3, reply [1-9]/m);
  assert.deepEqual(readdirSync(cwd), []);
});

test('preview samples a site in a few requests, keeps its words off the terminal, and fails on a wall', async () => {
  const paths = Array.from({ length: 40 }, (_, i) => `/${i}`);
  const articles = Object.fromEntries(paths.map((path) => [path, newsPage('食堂\x1b[2J涨价')]));
  await using site = await webSite({
    '/': listPage(...paths),
    ...articles,
    '/wall': `${listPage('/')}<input type="password">`,
  });
  const { stdout } = await tingfeng(['preview', site.origin]);
  assert.match(stdout, /^Engine +site$.*^post +2026-03-14T08:30:00\+08:00 +后勤处\n +食堂 \[2J涨价$/ms);
  assert.ok(site.takePages().length <= 12);
  const { status, stderr } = await tingfeng(['preview', `${site.origin}/wall`]);
  assert.deepEqual([status, /^This source would be blocked.*a login/.test(stderr)], [1, true]);
});

test("both commands take a source's options from --config, and lend them to its host alone", async () => {
  const floors = (response, { headers }) =>
    response.end(headers['x-key'] ? '<div id="1"><q>楼主</q></div><div id="2"><q>沙发</q></div>' : '');
  await using site = await webSite({ '/t/1': floors, '/t/2': floors });
  await using other = await webSite({ '/t/1': floors });
  const config = `${newFolder()}/settings.yaml`;
  const source = {
    name: '留言',
    url: `${site.origin}/t/1`,
    headers: { 'X-Key': 'k' },
    selectors: { floor: 'div', text: 'q' },
  };
  writeFileSync(config, JSON.stringify({ sources: [source] }));

  const crawled = await tingfeng(['crawl', source.url, '--once', '--config', config]);
  assert.equal(crawled.status, 0, crawled.stderr);
  assert.deepEqual(
    jsonLines(crawled.stdout).map(({ source, text }) => source + text),
    ['留言楼主', '留言沙发'],
  );
  assert.match((await tingfeng(['preview', `${site.origin}/t/2`, '--config', config])).stdout, /post 1, reply 1/);
  assert.equal((await tingfeng(['preview', `${other.origin}/t/1`, '--config', config])).status, 1);
  assert.ok(other.requests.every(({ headers }) => !headers['x-key']));
});

test("a source on Weibo's API stays within an ordinary app's allowance unless told otherwise", () => {
  const rates = (settings) => ['everySeconds', 'revisitsPerHour'].map((key) => sourceOf(settings)[key]);
  assert.deepEqual(rates({ url: 'https://api.weibo.com/2/statuses/home_timeline.json' }), [3600, 1]);
  assert.deepEqual(rates({ url: 'https://api.weibo.com/2/statuses/home_timeline.json', everySeconds: 5 }), [5, 1]);
  assert.deepEqual(rates({ url: 'https://c.api.weibo.com/2/statuses/user_timeline/biz.json' }), [60, 240]);
});
