import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { startDemoForum } from '../../../../deploy/demo/forum.ts';
import { discuz } from '../../../../streams/sources/crawl/engines/forums/discuz.ts';
import { Page } from '../../../../streams/sources/crawl/fetching/page.ts';
import { Missing } from '../../../../streams/sources/crawl/trouble.ts';
import { crawlLoop } from '../../../rig/crawl-loop.ts';
import { floorBox, frame, threadBody } from '../../../rig/discuz-markup.ts';
import { realData } from '../../../rig/real-data.ts';

const { file: folder, skip } = realData('pages/discuz');
const reading = { zone: 'Asia/Shanghai', now: Date.parse('2027-02-01T00:00:00Z') };
const pageOf = (path, body) => new Page(`https://bbs.example/${path}`, 200, new Headers(), Buffer.from(body));
const saved = (name, path = 'forum.php') => pageOf(path, readFileSync(`${folder}/${name}.html`));
const entry = { post: { id: '25', text: '' } };

test("Discuz! X3.5's own list pages", { skip }, () => {
  const [first, second] = ['list1', 'list2'].map((name) => discuz.list(saved(name), reading));
  assert.deepEqual([first.entries.length, second.entries.length], [20, 5]);
  assert.deepEqual([first.next, second.next], ['https://bbs.example/forum.php?mod=forumdisplay&fid=2&page=2', null]);
  const { post, activeAt } = first.entries.find(({ post }) => post.id === '25');
  assert.deepEqual(
    [post.title, post.board, post.author, post.comments],
    ['学校食堂又涨价了，大家怎么看？', '民生热线', '江边老王', 23],
  );
  assert.equal(activeAt, Date.parse('2027-01-05T15:40:00+08:00'));
  assert.equal(discuz.recognise(saved('list2', 'forum-2-2.html'), reading), 'https://bbs.example/forum-2-1.html');
});

test("Discuz! X3.5's own thread pages", { skip }, () => {
  const pages = ['p1', 'p2', 'p3', 'past-the-end'].map((name) =>
    discuz.thread(saved(`thread-${name}`), entry, reading),
  );
  assert.deepEqual(
    pages.map(({ floors, next }) => [floors.length, next?.at(-1)]),
    [
      [10, '2'],
      [10, '3'],
      [4, undefined],
      [4, undefined],
    ],
  );
  const messages = pages.flatMap(({ floors }) => floors.map(({ message }) => message));
  assert.equal(new Set(messages.map(({ id }) => id)).size, 24);
  assert.ok(messages.every(({ text, author, time }) => text && author && time));
  assert.deepEqual(messages[0], {
    id: '25',
    title: '学校食堂又涨价了，大家怎么看？',
    text: '一份红烧肉从八块涨到十二块，分量还少了，真的很失望😡',
    board: '民生热线',
    author: '江边老王',
    time: Date.parse('2027-01-05T15:40:17+08:00'),
    url: 'https://bbs.example/forum.php?mod=viewthread&tid=25',
    views: 23,
    comments: 23,
  });
  assert.throws(() => discuz.thread(saved('missing'), entry, reading), Missing);
});

function postWith(text, change = (html) => html) {
  const thread = { id: '25', title: '标题', floors: [{ number: 1, author: '网友', text, time: 0, comments: [] }] };
  const html = change(frame(threadBody(thread, [floorBox(thread, thread.floors[0])], '')));
  return discuz.thread(pageOf('thread-25-1-1.html', html), entry, reading).floors[0].message;
}

test("a post's text is what its author wrote, with shortened links whole", () => {
  const body = `<i class="pstatus"> 本帖最后由 网友 于 2026-3-15 09:05 编辑 </i><br />
<div class="quote"><blockquote><a href="forum.php?mod=redirect&goto=findpost&pid=9">别人 发表于</a>别人的话</blockquote></div>
食堂<font class="jammer">8 x# k</font>涨<span style="display:none">q1</span>价<br />
见 <a href="https://news.example/2026/03/canteen.html">https://news.example/20 ... een.html</a><script>x()</script>`;
  assert.equal(
    postWith('BODY', (html) => html.replace('BODY', body)).text,
    '食堂涨价\n见 https://news.example/2026/03/canteen.html',
  );
});

test('any words come back as they were written', () => {
  const words = fc.array(fc.constantFrom('食堂', '<b>', '&amp;', '🫣', '"', ']]>', '<!--', 'a b', '</td>'), {
    minLength: 1,
  });
  fc.assert(
    fc.property(words, (parts) => postWith(parts.join('')).text === parts.join('')),
    { seed: 1 },
  );
});

test('the demo forum is read whole, at all three levels', async (t) => {
  const forum = await startDemoForum({ live: false });
  t.after(() => forum.close());
  await using loop = crawlLoop({ url: forum.url }, { now: Date.now, pass: Date.now });
  await loop.once();
  const byLevel = Object.groupBy(loop.messages(), ({ level }) => level);
  assert.deepEqual([loop.health.state, loop.health.reason], ['healthy', null]);
  assert.equal(byLevel.post.length, forum.threads().length);
  assert.equal(
    byLevel.reply.length,
    byLevel.post.reduce((sum, { comments }) => sum + comments, 0),
  );
  assert.ok(byLevel.comment.length > 0);
});

test("a theme that hides every sign of activity is reported, and the latest reply's link is enough", () => {
  const row = (more) =>
    frame(
      `<div id="threadlist"><table><tbody id="normalthread_7"><tr><td><a class="xst" href="t7.html">标题</a>${more}</td></tr></tbody></table></div>`,
    );
  assert.throws(() => discuz.list(pageOf('forum.php', row('')), reading), /no reply count or time/);
  const link = '<a href="forum.php?mod=redirect&tid=7&goto=lastpost">2026-3-15 09:05</a>';
  const [{ post, activeAt }] = discuz.list(pageOf('forum.php', row(link)), reading).entries;
  assert.deepEqual([post.id, activeAt], ['7', Date.parse('2026-03-15T09:05:00+08:00')]);
});
