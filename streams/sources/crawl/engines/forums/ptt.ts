import { parseTime } from '../../../times.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Trouble } from '../../trouble.ts';
import type { Engine, Entry, Floor, Reading, ThreadPage, Writing } from '../engine.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { idMaker } from './made-ids.ts';
import { singleThread } from './single-thread.ts';

const ZONE = 'Asia/Taipei';
const DAY = 24 * 3_600_000;
/** An article forwarded from another board brings pushes that are older than itself. */
const FORWARDED_WITHIN = 30 * DAY;
/** Quotations, the line above a signature, and the footers that give addresses and note edits. */
const notTheAuthors = /^(: |:$|--$|※ ?(引述|發信站|文章網址|編輯|轉錄者)|◆ From:)/;

/** PTT's web pages. An article's id is its file's name, which holds its time, and its pushes (推文) are its replies. */
export const ptt: Engine = {
  recognise(page) {
    refuseAgeCheck(page);
    if (page.$('#main-content.bbs-screen').length > 0) return articleIdOf(page) ? page.url : null;
    // Numbered pages are renumbered as articles expire, and only this one is always the newest.
    return page.$('.r-list-container').length > 0 ? page.url.replace(/index\d+\.html/, 'index.html') : null;
  },

  list(page, reading) {
    const { $ } = page;
    refuseAgeCheck(page);
    const id = $('#main-content').length > 0 && articleIdOf(page);
    if (id) {
      const { floors, about } = article(page, { id, text: '' }, reading);
      return singleThread({ ...about, id, text: '' }, page.url, [floors.length, floors.at(-1)?.message.id]);
    }
    if ($('.r-list-container').length === 0) throw unreadable(page, 'a list of articles');
    const pinned = new Set($('.r-list-sep ~ .r-ent'));
    const board = boardOf(page);
    const entries = $('.r-ent')
      .toArray()
      .flatMap((row) => entryOf($(row), pinned.has(row), board, page) ?? []);
    return {
      // Search results alone are printed newest first.
      entries: new URL(page.url).pathname.endsWith('/search') ? entries : entries.toReversed(),
      next: page.link($('.btn-group-paging a:contains(上頁)').attr('href')),
      empty: $('.r-ent .title a').length === 0,
    };
  },

  thread(page, { post }, reading) {
    refuseAgeCheck(page);
    if (page.$('#main-content').length === 0) throw unreadable(page, 'an article');
    return article(page, post, reading);
  },
};

function refuseAgeCheck(page: Page): void {
  if (page.$('form[action="/ask/over18"]').length === 0) return;
  const mend = 'If you are, answer it by giving the source "cookie: over18=1"';
  throw new Trouble('blocked', `${new URL(page.url).host} asks whether the reader of this board is over 18. ${mend}.`);
}

function articleIdIn(href = ''): string | undefined {
  return /\/([MG]\.\d+\.A(?:\.\w+)?)\.html/.exec(href)?.[1];
}

function articleIdOf({ $, url }: Page): string | undefined {
  return articleIdIn(url) ?? articleIdIn($('link[rel=canonical]').attr('href'));
}

function timeOf(id: string): number {
  return Number(id.split('.')[1]) * 1000;
}

function boardOf({ $ }: Page): string | null {
  return plainText($('#topbar a.board'), '.board-label') || null;
}

/** A deleted article keeps its row, with no link. */
function entryOf(row: Selection, pinned: boolean, board: string | null, page: Page): Entry | null {
  const link = row.find('.title a');
  const id = articleIdIn(link.attr('href'));
  const url = page.link(link.attr('href'));
  if (!id || !url) return null;
  // Pushes for, less those against: 爆 is 100 or more, and X1 to XX are below nought.
  const score = plainText(row.find('.nrec'));
  const likes = score === '爆' ? 100 : Number(score) || 0;
  const title = plainText(link);
  const post = { id, text: '', title, board, author: plainText(row.find('.author')), time: timeOf(id), url, likes };
  return { post, url, stamp: JSON.stringify([score, title]), activeAt: post.time, pinned };
}

function article(page: Page, listed: Writing, reading: Reading): ThreadPage {
  const { $ } = page;
  const { id } = listed;
  // From the root, because `find` slows with the square of an element's children, and pushes run to thousands.
  const within = (selector: string) => $.root().find(`#main-content ${selector}`);
  const header = (tag: string) => plainText(within(`.article-meta-tag:contains(${tag}) + .article-meta-value`).first());
  const board = boardOf(page);
  const rows = within('.push:has(.push-userid)');
  const about = {
    // An author can edit the header away.
    title: header('標題') || listed.title || $('meta[property="og:title"]').attr('content'),
    author: header('作者').split(' ')[0] || listed.author,
    board,
    time: timeOf(id),
    url: page.url,
    comments: rows.length,
    likes: within('.push-tag:contains(推)').length,
  };
  // The text is preformatted, and goes on between the pushes where the author answers them.
  const written = $('#main-content')
    .contents()
    .filter((_, node) => !('name' in node) || !/^(div|script)$/.test(node.name));
  const lines = written.text().split('\n');
  const text = lines.filter((line) => line.trim() && !notTheAuthors.test(line)).map((line) => line.trim());
  const post = { ...about, id, text: text.join('\n') };
  const isCut = within('.warning-box').length > 0;
  return {
    floors: [{ message: post }, ...pushes(rows, post, page, reading)],
    next: null,
    about,
    remark: isCut ? `${shown(page.url)} is too long for PTT to show whole.` : undefined,
  };
}

function pushes(rows: Selection, post: Writing, { $ }: Page, { now }: Reading): Floor[] {
  const idOf = idMaker(post.id);
  let previous = timeOf(post.id);
  return rows.toArray().map((element) => {
    const row = $(element);
    const author = row.children('.push-userid').text().trim();
    const text = plainText(row.children('.push-content')).replace(/^: ?/, '');
    // An IP address may come first, and is not collected.
    const written = /\d\d\/\d\d(?: \d\d:\d\d)?/.exec(row.children('.push-ipdatetime').text())?.[0];
    const time = written ? nextSuchTime(written, previous, now) : null;
    previous = time ?? previous;
    return { message: { id: idOf(author, written, text), text, author, time, board: post.board, url: post.url } };
  });
}

/** A push shows no year, so it gets the first that fits after the one before. */
function nextSuchTime(written: string, previous: number, now: number): number | null {
  const earliest = previous - FORWARDED_WITHIN;
  const year = new Date(earliest).getUTCFullYear();
  const inYear = (candidate: number) => parseTime(`${candidate}/${written}`, { zone: ZONE, now });
  const same = inYear(year);
  if (same !== null && same > earliest) return same;
  const following = inYear(year + 1);
  return following !== null && following < now + DAY ? following : same;
}
