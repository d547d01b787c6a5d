import { parseTime } from '../../../times.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing, Trouble } from '../../trouble.ts';
import type { Engine, Entry, Reading, ThreadPage, Writing } from '../engine.ts';
import { silentlyFiltered, unreadable } from '../walls.ts';
import { jsonObject } from './json-object.ts';
import { digest } from './made-ids.ts';
import { parameter, withParameters } from './query.ts';
import { weiboError } from './weibo-errors.ts';

interface Written {
  /** A string when it is too long for a number. */
  id: number | string;
  created_at?: string;
  text: string;
  /** Absent once it is deleted. */
  user?: { id: number | string; screen_name: string; followers_count?: number } | null;
}

interface Status extends Written {
  isLongText?: boolean;
  longText?: { longTextContent?: string };
  retweeted_status?: Status;
  reposts_count?: number;
  comments_count?: number;
  attitudes_count?: number;
}

interface Comment extends Written {
  rootid?: number | string;
  reply_comment?: Written;
  like_count?: number;
  status?: Status;
}

interface Answer extends Status {
  statuses: Status[];
  comments: Comment[];
  next_cursor: number | string;
  total_number: number;
}

const COMMENTS_A_PAGE = 200;
const endpoints = {
  open: { status: '/2/statuses/show_batch.json', comments: '/2/comments/show.json' },
  commercial: { status: '/2/statuses/show_batch/biz.json', comments: '/2/comments/show/all.json' },
};

/** Weibo's official API. A comment on a post is a reply, and a reply to one is a comment. */
export const weibo: Engine = {
  recognise(page) {
    const error = weiboError(page);
    if (error) throw error;
    const answer = jsonObject<Answer>(page.text);
    const isPost = answer.created_at !== undefined && answer.reposts_count !== undefined;
    if (!Array.isArray(answer.statuses) && !isPost) return null;
    if (parameter(page.url, 'access_token') === null) return withParameters(page.url, { page: null, max_id: null });
    throw new Trouble('blocked', 'Take access_token out of "url" and give it as "token", which keeps it secret.');
  },

  list(page, reading) {
    const answer = jsonObject<Answer>(page.text);
    const statuses = answer.statuses ?? (answer.text === undefined ? undefined : [answer as Status]);
    if (!statuses) throw weiboError(page) ?? unreadable(page, "Weibo's posts");
    const entries = statuses.filter(({ user }) => user).map((status) => entryOf(status, page, reading));
    const goesOn = Number(answer.next_cursor) > 0 || Number(answer.total_number) > statuses.length;
    return { entries, next: goesOn ? olderPage(page, statuses) : null, empty: true };
  },

  thread(page, entry, reading) {
    const answer = jsonObject<Answer>(page.text);
    if (answer.comments) return commentsPage(answer.comments, answer, page, entry, reading);
    if (!answer.statuses) throw weiboError(page) ?? unreadable(page, "Weibo's comments");
    const status = answer.statuses.find(({ id }) => String(id) === entry.post.id);
    if (!status?.user) throw new Missing('changed', `Weibo post ${entry.post.id} is deleted.`);
    const message = postOf(status, reading);
    return {
      floors: [{ message }],
      next: message.comments ? commentsUrl(page, message.id) : null,
      about: countsOf(message),
      remark: isCut(status) ? `Weibo gives this token only the start of long post ${message.id}.` : undefined,
    };
  },

  explain: weiboError,
};

function endpointsOf({ url }: Page): typeof endpoints.open {
  return /\/(biz|other|all|limited)\.json$/.test(new URL(url).pathname) ? endpoints.commercial : endpoints.open;
}

function commentsUrl(page: Page, id: string): string {
  return new URL(`${endpointsOf(page).comments}?id=${id}&count=${COMMENTS_A_PAGE}`, page.url).href;
}

/** By id rather than by page number, which shifts as people write. */
function olderPage(page: Page, items: Written[]): string | null {
  const oldest = items.at(-1);
  return oldest ? withParameters(page.url, { max_id: String(BigInt(oldest.id) - 1n) }) : null;
}

function isCut(status: Status | undefined): boolean {
  if (!status?.user) return false;
  return Boolean(status.isLongText && !status.longText?.longTextContent) || isCut(status.retweeted_status);
}

/** A repost carries its original's words as Weibo itself quotes them, unless the original is deleted. */
function textOf({ text, longText, retweeted_status: original }: Status): string {
  const own = (longText?.longTextContent ?? text).replace(/[\s\u200b]+$/, '');
  return original?.user ? `${own} //@${original.user.screen_name}:${textOf(original)}` : own;
}

function wordsOf({ id, text, user, created_at: written = '' }: Written, reading: Reading): Writing {
  const time = parseTime(written, reading);
  return { id: String(id), text, author: user?.screen_name, followers: user?.followers_count, time };
}

function postOf(status: Status, reading: Reading): Writing {
  return {
    ...wordsOf(status, reading),
    text: textOf(status),
    url: `https://m.weibo.cn/detail/${status.id}`,
    reposts: status.reposts_count,
    comments: status.comments_count,
    likes: status.attitudes_count,
  };
}

function countsOf({ reposts, comments, likes }: Writing): Partial<Writing> {
  return { reposts, comments, likes };
}

/** Requests are scarce, so a post is asked for by itself only when the timeline cuts it short. */
function entryOf(status: Status, page: Page, reading: Reading): Entry {
  const post = postOf(status, reading);
  const whole = new URL(`${endpointsOf(page).status}?ids=${post.id}&isGetLongText=1`, page.url).href;
  const url = isCut(status) ? whole : commentsUrl(page, post.id);
  return { post, url, stamp: JSON.stringify([post.comments, digest(post.text)]), activeAt: post.time ?? null };
}

function commentsPage(
  comments: Comment[],
  answer: Partial<Answer>,
  page: Page,
  { post: listed, url }: Entry,
  reading: Reading,
): ThreadPage {
  const floors = comments.toReversed().map((comment) => {
    const answered = String(comment.reply_comment?.id ?? comment.rootid ?? comment.id);
    const parent = answered === String(comment.id) ? listed.id : answered;
    return { message: { ...wordsOf(comment, reading), parent, likes: comment.like_count, url: listed.url } };
  });
  // Each comment comes with the post as it now stands, which is how an edit shows.
  const current = comments[0]?.status;
  const post = current?.user && !isCut(current) ? { ...listed, text: textOf(current) } : listed;
  const isListedWhole = url === commentsUrl(page, listed.id);
  const newest = comments[0]?.id ?? parameter(page.url, 'since_id') ?? 0;
  const isNewestPage = parameter(page.url, 'max_id') === null;
  return {
    floors: reading.later ? floors : [{ message: post }, ...floors],
    next: Number(answer.next_cursor) > 0 || comments.length === COMMENTS_A_PAGE ? olderPage(page, comments) : null,
    newer: isNewestPage ? withParameters(page.url, { since_id: newest }) : undefined,
    about: { ...countsOf(listed), ...(isListedWhole && { text: post.text }) },
    withheld: silentlyFiltered(listed.comments),
  };
}
