import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { load } from 'cheerio';
import { startDemoForum } from '../../deploy/demo/forum.ts';

async function quietForum(t) {
  const forum = await startDemoForum({ live: false });
  t.after(() => forum.close());
  const get = async (path) => (await fetch(new URL(path, forum.url))).text();
  return { forum, get, open: async (path) => load(await get(path)) };
}

const texts = ($, selector) =>
  $(selector)
    .toArray()
    .map((node) => $(node).text().trim());

test('a reply lifts its thread to just below the pinned notice, with the time in Shanghai', async (t) => {
  const { forum, open } = await quietForum(t);
  const { id } = forum.threads().at(-1);
  const before = Math.floor(Date.now() / 1000) * 1000;
  forum.reply(id, { text: '顶一下', author: '测试甲' });
  const $ = await open(forum.url);
  const rows = $('#threadlisttableid > tbody');
  assert.deepEqual([rows[0].attribs.id, rows[1].attribs.id], ['stickthread_1', `normalthread_${id}`]);
  const time = Date.parse(`${rows.eq(1).find('.by span[title]').last().attr('title')} +0800`);
  assert.ok(before <= time && time <= Date.now());
  assert.deepEqual(forum.requests, ['/forum.php?mod=forumdisplay&fid=2']);
});

test('a long thread is paged, and a page past the end is the last', async (t) => {
  const { forum, open } = await quietForum(t);
  const id = forum.post({ title: '<b>标题</b>', text: '<script>1</script>', author: '测试甲' });
  for (let n = 1; n <= 11; n++) forum.reply(id, { text: `回复${n}`, author: '测试乙' });
  const first = await open(`forum.php?mod=viewthread&tid=${id}`);
  assert.equal(first('#thread_subject').text(), '<b>标题</b>');
  assert.equal(texts(first, '.t_f')[0], '<script>1</script>');
  for (const path of [first('.pg .nxt').attr('href'), `forum.php?mod=viewthread&tid=${id}&page=9`]) {
    assert.deepEqual(texts(await open(path), '.t_f'), ['回复10', '回复11']);
  }
});

test('comments come newest first, and those past the fifth are loaded apart', async (t) => {
  const { forum, get, open } = await quietForum(t);
  const id = forum.post({ title: '标题', text: '正文', author: '测试甲' });
  const reply = forum.reply(id, { text: '回复', author: '测试乙' });
  for (let n = 1; n <= 7; n++) forum.comment(reply, { text: `${n}`, author: '测试丙' });
  const numbers = ($) => texts($, '.psti').map((text) => Number.parseInt(text, 10));
  const $ = await open(`forum.php?mod=viewthread&tid=${id}`);
  assert.deepEqual(numbers($), [7, 6, 5, 4, 3]);
  const [, more] = $(`#comment_${reply} .nxt`).attr('onclick').split("'");
  assert.deepEqual(numbers(load(load(await get(`${more}&inajax=1`), { xml: true })('root').text())), [2, 1]);
});

test('every page says that it is made up', async (t) => {
  const { open } = await quietForum(t);
  for (const path of ['/', 'forum.php?mod=viewthread&tid=2', 'forum.php?mod=viewthread&tid=999', 'home.php']) {
    assert.match((await open(path))('#demo').text(), /虚构.*made-up/, path);
  }
});

test('a live forum keeps writing', { timeout: 60_000 }, async (t) => {
  const forum = await startDemoForum();
  t.after(() => forum.close());
  const atFirst = forum.threads().length;
  while (forum.threads().length === atFirst) await setTimeout(100);
});
