import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDemoForum } from '../../../deploy/demo/forum.ts';
import { jsonLines, tingfeng } from '../../rig/command.ts';
import { newFolder } from '../../rig/folder.ts';

test('crawl prints a whole board, then nothing, then only the new reply', async (t) => {
  const forum = await startDemoForum({ live: false });
  t.after(() => forum.close());
  const data = newFolder();
  async function crawl() {
    forum.requests.length = 0;
    const { status, stdout, stderr } = await tingfeng(['crawl', forum.url, '--once', '--data', data]);
    assert.equal(status, 0, stderr);
    return jsonLines(stdout);
  }

  const levels = Object.groupBy(await crawl(), ({ level }) => level);
  assert.equal(levels.post?.length, forum.threads().length);
  assert.deepEqual(Object.keys(levels).sort(), ['comment', 'post', 'reply']);

  assert.deepEqual(await crawl(), []);
  assert.deepEqual(forum.requests, ['/robots.txt', forum.url.replace(new URL(forum.url).origin, '')]);

  forum.reply(forum.threads()[2].id, { author: '路过的同学', text: '后来怎么样了' });
  const changed = (await crawl()).filter(({ level }) => level !== 'post');
  assert.deepEqual(
    changed.map(({ text }) => text),
    ['后来怎么样了'],
  );
});

test('crawl fails with the reason when the site is down or the URL is not one', async () => {
  const forum = await startDemoForum({ live: false });
  await forum.close();
  const [down, typo] = await Promise.all([forum.url, 'forum.php'].map((url) => tingfeng(['crawl', url, '--once'])));
  assert.deepEqual([down.status, down.stdout, typo.status], [1, '', 1]);
  assert.match(down.stderr, /could not be collected in full\. \S/);
  assert.match(typo.stderr, /^The URL: must be an address/);
});
