import { parseCount } from '../../../counts.ts';
import { parseTime } from '../../../times.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing, Trouble } from '../../trouble.ts';
import type { Comments, Engine, Entry, Floor, Listing, Reading, ThreadPage, Writing } from '../engine.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { Landmarks } from './landmarks.ts';
import { digest } from './made-ids.ts';
import { singleThread } from './single-thread.ts';

/** Edit notes, anti-copy noise, attachment boxes, prompts to sign in, and quotations of other floors. */
const notTheAuthors =
  '.pstatus, .jammer, .tip, .attach_nopermission, .attach_tips, .locked, ignore_js_op, .quote:has(a[href*="findpost"])';
/** Deleted, awaiting review, or kept for senior members. */
const notPublic = /不存在|已被[删刪]除|被[审審]核|[阅閱][读讀][权權]限高[于於]/;
const keptFromReaders = /屏蔽|[删刪]除|[仅僅]作者可[见見]|[审審]核|支付/;
const CDATA = '<root><![CDATA[';

/** Discuz! X3. Its thread and post numbers overlap, so a reply's id is `p` and its number. */
export const discuz: Engine = {
  recognise(page) {
    const { $ } = page;
    const generator = $('meta[name=generator]').attr('content') ?? '';
    if (!generator.includes('Discuz') && $('#threadlisttableid, #postlist #thread_subject').length === 0) return null;
    if ($('#threadlist, #postlist, #messagetext').length === 0) return null;
    return firstPageOf(page.url);
  },

  list(page, reading) {
    const { $ } = page;
    if ($('#postlist').length > 0) return threadAlone(page, reading);
    if ($('#threadlist').length === 0) throw refusal(page, 'a list of threads');
    const rows = $('tbody[id^=normalthread_], tbody[id^=stickthread_]').toArray();
    const marks = new Landmarks($);
    const board = boardName(marks) ?? (plainText($('h1 a').first()) || null);
    const entries = rows.flatMap((row) => entryOf($(row), board, page, reading) ?? []);
    // Without these, no new reply would ever raise a flag.
    if (entries.length > 0 && entries.every(({ post, activeAt }) => post.comments === null && activeAt === null)) {
      throw new Trouble('changed', `${shown(page.url)} has a theme in which no reply count or time can be found.`);
    }
    return { entries, next: nextPage(page, marks), empty: /尚[无無]主[题題]/.test($('#threadlist .emp').text()) };
  },

  thread(page, { post }, reading): ThreadPage {
    const marks = new Landmarks(page.$);
    if (marks.id('postlist').length === 0) throw refusal(page, 'a thread');
    const about = aboutThread(marks, post.board);
    const numbers = marks.ids(/^post_\d+$/).map((id) => id.slice('post_'.length));
    const thread = { id: post.id, about, marks };
    const floors = numbers.flatMap((number, index) => floorOf(number, index, thread, page, reading) ?? []);
    const withheld = numbers
      .filter((number) => marks.id(`postmessage_${number}`).length === 0)
      .filter((number) => keptFromReaders.test(marks.id(`post_${number}`).find('.locked').text())).length;
    if (floors.length + withheld === 0) throw unreadable(page, 'any post');
    return { floors, next: nextPage(page, marks), about, withheld };
  },

  comments(page, parent, reading) {
    const { text } = page;
    const $ = page.fragment(text.slice(text.indexOf(CDATA) + CDATA.length, text.lastIndexOf(']]>')));
    if (!text.includes(CDATA) || $('.pstl, .pgs, .pg').length === 0) throw refusal(page, 'comments');
    return commentsIn($('<div>').append($.root().children()) as Selection, parent, page, reading);
  },
};

function firstPageOf(url: string): string {
  return url.replace(/(?<=[?&]page=)\d+|(?<=\b(?:forum|thread)-\w+-)\d+(?=(?:-\d+)?\.html)/, '1');
}

function threadIdIn(href: string | undefined): string | undefined {
  return /(?:[?&]p?tid=|\bthread-)(\d+)/.exec(href ?? '')?.[1];
}

function threadUrl(page: Page, id: string): string {
  return new URL(`forum.php?mod=viewthread&tid=${id}`, page.url).href;
}

function nextPage(page: Page, marks: Landmarks): string | null {
  return page.link(marks.classed('nxt').filter('.pg a').not('.cm a').attr('href'));
}

/** Discuz! gives its refusals status 200. */
function refusal(page: Page, expected: string): Trouble {
  const notice = plainText(page.$('#messagetext p').first()).slice(0, 200);
  if (!notice) return unreadable(page, expected);
  const reason = `${shown(page.url)} says: ${notice}`;
  return notPublic.test(notice) ? new Missing('changed', reason) : new Trouble('blocked', reason);
}

/** A recent time is shown as "44 秒前", with the exact one in a `title`. */
function timeIn(element: Selection, reading: Reading): number | null {
  const written = element.find('[title]').attr('title') ?? element.text();
  return parseTime(
    /\d{4}\D\d+\D\d+(?:\s+[\d:]+)?/.exec(written)?.[0] ?? written.replace(/[发發]表[于於]/, ''),
    reading,
  );
}

function boardName(marks: Landmarks): string | null {
  return plainText(marks.id('pt').find('a[href*="forumdisplay"], a[href*="forum-"]').last()) || null;
}

function entryOf(row: Selection, board: string | null, page: Page, reading: Reading): Entry | null {
  const link = row.find('a.xst').first();
  const href = link.attr('href');
  const id = threadIdIn(href) ?? /\d+$/.exec(row.attr('id') ?? '')?.[0];
  if (!href || !id) return null;
  const [opened, latest] = [row.find('td.by:has(cite)').first(), row.find('td.by:has(cite)').last()];
  const activeAt = timeIn(latest.find('em'), reading) ?? timeIn(row.find('a[href*="goto=lastpost"]').last(), reading);
  const post: Writing = {
    id,
    text: '',
    title: plainText(link),
    board,
    author: plainText(opened.find('cite')),
    time: timeIn(opened.find('em'), reading),
    url: threadUrl(page, id),
    comments: parseCount(row.find('td.num a').text()),
    views: parseCount(row.find('td.num em').text()),
  };
  return {
    post,
    // A site that rewrites its addresses may allow crawlers only those.
    url: (href.endsWith('.html') && page.link(href)) || threadUrl(page, id),
    // A deleted reply and a new one leave the count unchanged, so the latest reply counts too.
    stamp: JSON.stringify([post.comments, activeAt, plainText(latest.find('cite')), post.title]),
    activeAt,
    pinned: row.attr('id')?.startsWith('stick'),
  };
}

function aboutThread(marks: Landmarks, board: string | null = null): Partial<Writing> {
  const cells = marks.classed('hm').filter('#postlist .ptn').find('.xi1');
  const counts = Array.from(cells, (_, index) => parseCount(cells.eq(index).text()));
  const [views, comments] = counts;
  return {
    title: plainText(marks.id('thread_subject')),
    board: boardName(marks) ?? board,
    ...(counts.length >= 2 && { views, comments }),
  };
}

function threadAlone(page: Page, reading: Reading): Listing {
  const id = threadIdIn(page.url) ?? threadIdIn(page.$('link[rel=canonical]').attr('href'));
  if (!id) throw unreadable(page, "its thread's number");
  const post = { ...aboutThread(new Landmarks(page.$)), id, text: '' };
  // Some themes show no count, and then only the last page can tell whether there is more.
  return singleThread(post, firstPageOf(page.url), [post.comments ?? reading.now, post.title]);
}

function floorOf(
  number: string,
  index: number,
  { id: thread, about, marks }: { id: string; about: Partial<Writing>; marks: Landmarks },
  page: Page,
  reading: Reading,
): Floor | null {
  const body = marks.id(`postmessage_${number}`);
  if (body.length === 0) return null;
  // Only the post's own link is to the thread itself.
  const permalink = marks.id(`postnum${number}`).attr('href');
  const isPost = permalink ? !permalink.includes('findpost') : index === 0 && firstPageOf(page.url) === page.url;
  const words = {
    text: plainText(body, notTheAuthors),
    author: authorIn(marks.id(`favatar${number}`)) || authorIn(marks.id(`post_${number}`)),
    time: timeIn(marks.id(`authorposton${number}`), reading),
  };
  const url = new URL(`forum.php?mod=redirect&goto=findpost&ptid=${thread}&pid=${number}`, page.url).href;
  const message = isPost
    ? { ...words, ...about, id: thread, url: threadUrl(page, thread) }
    : { ...words, id: `p${number}`, board: about.board, url };
  return { message, comments: commentsIn(marks.id(`comment_${number}`), message, page, reading) };
}

function authorIn(box: Selection): string {
  return plainText(box.find('.authi a.xw1, .authi a[href*="uid"]').first());
}

/** Guests are not shown a comment's number. Comments cannot be edited, so what they say identifies them. */
function commentsIn(box: Selection, parent: Writing, page: Page, reading: Reading): Comments {
  if (box.children().length === 0) return { items: [], next: null };
  const rows = box
    .find('.pstl:has(.psti)')
    .toArray()
    .map((row) => page.$(row));
  const items = rows.map((row): Writing => {
    const author = plainText(row.find('.psta'));
    const text = plainText(row.find('.psti'), '.xg1, a[href*="findpost"], a[href*="action=reply"]');
    const time = timeIn(row.find('.psti .xg1').last(), reading);
    const id = `${parent.id}-${digest(author, time && Math.floor(time / 60_000), text)}`;
    return { id, text, author, time, board: parent.board, url: parent.url };
  });
  // The first page links on from a script, and later ones plainly. Either is answered only with `inajax`.
  const more = box.find('.pg a.nxt');
  const target = /forum\.php\?mod=misc&action=commentmore[^'"\s]*/.exec(`${more.attr('href')} ${more.attr('onclick')}`);
  return { items, next: target && page.link(`${target[0]}&inajax=1`) };
}
