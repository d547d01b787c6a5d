import { parseCount } from '../../../counts.ts';
import { parseTime } from '../../../times.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing, Trouble } from '../../trouble.ts';
import type { Comments, Engine, Entry, Floor, Reading, Writing } from '../engine.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { silentlyFiltered, unreadable } from '../walls.ts';
import { jsonObject } from './json-object.ts';
import { parameter, withParameters } from './query.ts';
import { singleThread } from './single-thread.ts';

interface RowField {
  id: number;
  author_name: string | null;
  author_nickname: string | null;
  reply_num: number;
  is_top: boolean | number | null;
}

interface FloorField {
  author: { user_name?: string | null; user_nickname?: string | null };
  content: { post_id?: number; post_no?: number; forum_id?: number; comment_num?: number; date?: string };
}

interface FloorComments {
  comment_num: number;
  comment_info: { comment_id: string; username: string; user_id: string; now_time: number; content: string }[];
}

interface TotalComment {
  data: { comment_list?: Record<string, FloorComments>; user_list?: Record<string, { nickname?: string }> };
}

const COMMENTS_A_PAGE = 10;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const CHECK_PAUSE = 30 * MINUTE;

/** Baidu Tieba's desktop pages. A reply's id is `p` and its number, and a comment's (楼中楼) `c` and its number. */
export const tieba: Engine = {
  recognise(page) {
    const wall = securityCheck(page);
    if (wall) throw wall;
    if (!/\bPageData\b/.test(page.text)) return null;
    const thread = threadIdOf(page);
    if (thread) return threadUrl(page, thread);
    return page.text.includes('id="thread_list"') ? withParameters(page.url, { pn: null }) : null;
  },

  list(page, reading) {
    const id = threadIdOf(page);
    if (id) {
      const post = { ...aboutThread(page), id, text: '' };
      return singleThread(post, threadUrl(page, id), [post.comments ?? reading.now, post.title]);
    }
    // The list comes inside comments, which a script unwraps.
    const $ = page.fragment(page.text.replace(/<code[^<>]*><!--|--><\/code>/g, ''));
    if ($('#thread_list').length === 0) throw refusal(page, 'a list of threads');
    const board = plainText($('.card_title_fname').first()) || null;
    const rows = $('li.j_thread_list').toArray();
    const entries = rows.flatMap((row) => entryOf($(row), board, page, reading) ?? []);
    return { entries, next: page.link($('#frs_list_pager a.next').attr('href')) };
  },

  thread(page, { post }, reading) {
    const { $ } = page;
    const about = aboutThread(page);
    const boxes = $('.l_post').toArray();
    const floors = boxes.flatMap((box) => floorOf($(box), post.id, about, page, reading) ?? []);
    if (floors.length === 0) throw refusal(page, 'any post');
    const forum = /PageData\.forum\s*=\s*\{[^}]{0,500}?forum_id"?:\s*"?(\d+)/.exec(page.text)?.[1] ?? '';
    const number = Number(parameter(page.url, 'pn') ?? 1);
    const pages = parseCount($('.l_reply_num .red').eq(1).text()) ?? 1;
    return {
      floors,
      about,
      next: number < pages ? `${threadUrl(page, post.id)}?pn=${number + 1}` : null,
      withheld: silentlyFiltered(about.comments),
      firstComments: new URL(`/p/totalComment?tid=${post.id}&fid=${forum}&pn=${number}&see_lz=0`, page.url).href,
    };
  },

  firstComments(page, floors) {
    const { data } = jsonObject<TotalComment>(page.text);
    if (!data?.comment_list) throw refusal(page, 'comments');
    const found = new Map<string, Comments>();
    for (const floor of floors) {
      const pid = floor.id.slice(1);
      const { comment_num: count = 0, comment_info: given } = data.comment_list[pid] ?? {};
      if (!given) continue;
      const items = given.map(({ comment_id, username, user_id, now_time, content }) => ({
        ...commentUnder(floor, comment_id),
        text: plainText(page.fragment(content).root()),
        author: username || data.user_list?.[user_id]?.nickname,
        // The other page of comments shows no seconds, and the two must agree.
        time: Math.floor(now_time / 60) * MINUTE,
      }));
      const second = commentsUrl(page, parameter(page.url, 'tid'), pid, parameter(page.url, 'fid'), 2);
      found.set(floor.id, { items, next: count > COMMENTS_A_PAGE ? second : null });
    }
    return found;
  },

  comments(page, floor, reading) {
    const { $ } = page;
    if ($('.lzl_single_post, .lzl_li_pager').length === 0) throw refusal(page, 'comments');
    const items = $('.lzl_single_post')
      .toArray()
      .flatMap((element) => {
        const row = $(element);
        const field = jsonObject<{ spid: number; user_name: string; showname: string }>(row.attr('data-field'));
        if (!field.spid) return [];
        return {
          ...commentUnder(floor, field.spid),
          text: plainText(row.find('.lzl_content_main')),
          author: field.user_name || field.showname,
          time: parseTime(row.find('.lzl_time').text(), reading),
        };
      });
    const { total_page: pages = 1 } = jsonObject<{ total_page: number }>($('.lzl_li_pager').attr('data-field'));
    const number = Number(parameter(page.url, 'pn'));
    return { items, next: number < pages ? withParameters(page.url, { pn: number + 1 }) : null };
  },

  explain: securityCheck,
};

function securityCheck(page: Page): Trouble | null {
  if (!page.text.includes('<title>百度安全验证')) return null;
  const mend = 'Pass it in a browser and give the source that "cookie", or raise "delaySeconds"';
  const reason = `${new URL(page.url).host} shows Baidu's security check (百度安全验证). ${mend}.`;
  return new Trouble('blocked', reason, CHECK_PAUSE);
}

function refusal(page: Page, expected: string): Trouble {
  if (page.text.includes('<title>贴吧404')) return new Missing('changed', `${shown(page.url)} is deleted or hidden.`);
  return securityCheck(page) ?? unreadable(page, expected);
}

function threadIdOf({ text }: Page): string | undefined {
  if (!/class="l_post\b/.test(text)) return undefined;
  return /PageData\.thread\s*=[^]{0,500}?thread_id"?:\s*"?(\d+)/.exec(text)?.[1];
}

function threadUrl(page: Page, id: string): string {
  return new URL(`/p/${id}`, page.url).href;
}

function commentsUrl(page: Page, thread: string | null, pid: string, forum: string | null, number: number): string {
  return new URL(`/p/comment?tid=${thread}&pid=${pid}&fid=${forum ?? ''}&pn=${number}`, page.url).href;
}

function commentUnder({ board, url }: Writing, number: string | number): Omit<Writing, 'text'> {
  return { id: `c${number}`, board, url };
}

/** A list shows "11:24" today, "8-7" this year and "2023-8" before. The latest moment that fits hides no activity. */
function latestMoment(written: string, reading: Reading): number | null {
  if (written.includes(':')) {
    const time = parseTime(`今天 ${written}`, reading);
    return time !== null && time > reading.now + 60 * MINUTE ? time - DAY : time;
  }
  const isMonth = /^\d{4}-\d+$/.test(written);
  const start = parseTime(isMonth ? `${written}-1` : written, reading);
  return start && Math.min(start + (isMonth ? 31 : 1) * DAY - 1, reading.now);
}

function entryOf(row: Selection, board: string | null, page: Page, reading: Reading): Entry | null {
  const field = jsonObject<RowField>(row.attr('data-field'));
  if (!field.id) return null;
  const id = String(field.id);
  const url = threadUrl(page, id);
  const title = plainText(row.find('a.j_th_tit').first());
  const author = field.author_name || field.author_nickname;
  return {
    post: { id, text: '', title, board, author, url, comments: field.reply_num },
    url,
    // The time is left out, because it is written another way from midnight on.
    stamp: JSON.stringify([field.reply_num, row.find('.j_replyer').attr('title'), title]),
    activeAt: latestMoment(row.find('.threadlist_reply_date').text().trim(), reading),
    pinned: Boolean(field.is_top),
  };
}

function aboutThread({ $ }: Page): Partial<Writing> {
  const heading = $('.core_title_txt').first();
  return {
    title: (heading.attr('title') ?? plainText(heading)).replace(/^回复：/, ''),
    board: plainText($('.card_title_fname').first()) || null,
    comments: parseCount($('.l_reply_num .red').first().text()),
  };
}

function floorOf(box: Selection, thread: string, about: Partial<Writing>, page: Page, reading: Reading): Floor | null {
  const { author, content = {} } = jsonObject<FloorField>(box.attr('data-field'));
  const pid = String(Number(content.post_id));
  const body = box.find(`#post_content_${pid}`);
  // An advertisement is dressed as a floor, but has no number.
  if (body.length === 0) return null;
  const written = content.date ?? box.find('.post-tail-wrap .tail-info').last().text();
  const words = {
    // The body of a folded floor is hidden, and one click away.
    text: plainText(body.contents(), '.replace_tip'),
    author: author?.user_name || author?.user_nickname || plainText(box.find('.p_author_name')),
    time: parseTime(written, reading),
  };
  const url = threadUrl(page, thread);
  if (content.post_no === 1) return { message: { ...words, ...about, id: thread, url } };
  const comments = content.comment_num ?? 0;
  const next = comments > 0 ? commentsUrl(page, thread, pid, String(content.forum_id ?? ''), 1) : null;
  return {
    message: { ...words, id: `p${pid}`, board: about.board, url: `${url}?pid=${pid}#${pid}`, comments },
    comments: { items: [], next },
  };
}
