import { unescape } from 'node:querystring';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing, Trouble } from '../../trouble.ts';
import type { Engine, Entry, Listing, Writing } from '../engine.ts';
import { plainText } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { jsonObject } from './json-object.ts';
import { parameter, withParameters } from './query.ts';
import { singleThread } from './single-thread.ts';

interface Topic {
  id: number;
  title: string;
  posts_count: number;
  highest_post_number: number;
  views: number;
  created_at: string;
  last_posted_at: string | null;
  bumped_at: string;
  pinned: boolean;
  posters: { user_id: number }[];
}

interface Post {
  id: number;
  topic_id: number;
  topic_title?: string;
  post_number: number;
  post_type: number;
  reply_to_post_number: number | null;
  username: string;
  created_at: string;
  cooked: string;
  hidden?: boolean;
  user_deleted?: boolean;
  actions_summary?: { id: number; count?: number }[];
}

interface Answer extends Topic {
  users: { id: number; username: string }[];
  topic_list: { topics: Partial<Topic>[]; more_topics_url?: string };
  /** A very long topic names its last post in place of them all. */
  post_stream: { posts: Post[]; stream?: number[]; lastId?: number };
  latest_posts: Post[];
  error_type: string;
}

const LIKE = 2;
/** The other types are notices such as "closed", and staff whispers. */
const writtenTypes = new Set([1, 2]);
const notTheAuthors = 'aside.quote[data-post], .lightbox-wrapper .meta';
const generator = /<meta name="generator" content="Discourse\b/;
const route = /\/(?:t|c|tags?|latest|top|hot|new|categories|posts|login)(?:\/|\.json$|$)/;

/** Discourse, through its JSON API. A reply's id is its topic's and its own number, so a parent on any page is known. */
export const discourse: Engine = {
  recognise(page) {
    const { topic_list, post_stream, latest_posts } = jsonObject<Answer>(page.text);
    if (topic_list) return withParameters(page.url, { page: null });
    return post_stream || latest_posts || generator.test(page.text) ? jsonAddressOf(page) : null;
  },

  dataAddress(page) {
    if (!page.isHtml || !generator.test(page.text)) return null;
    return withParameters(jsonAddressOf(page), { page: parameter(page.url, 'page') });
  },

  list(page) {
    const answer = jsonObject<Answer>(page.text);
    const { topic_list: list, users = [] } = answer;
    if (answer.latest_posts) return topicsOf(answer.latest_posts, page);
    if (answer.post_stream) {
      const { post, url, stamp } = entryOf(answer, page);
      return singleThread(post, url, [stamp]);
    }
    if (!list) throw unreadable(page, "Discourse's list of topics as JSON");
    const names = new Map(users.map(({ id, username }) => [id, username]));
    const entries = list.topics.map((topic) => entryOf(topic, page, names.get(topic.posters?.[0]?.user_id ?? 0)));
    // That link is to a page of HTML.
    const more = page.link(list.more_topics_url);
    return { entries, next: more && withParameters(page.url, { page: parameter(more, 'page') }), empty: true };
  },

  thread(page, { post }) {
    const answer = jsonObject<Answer>(page.text);
    const { post_stream: stream, latest_posts: latest } = answer;
    const posts = stream?.posts ?? latest?.filter(({ topic_id }) => String(topic_id) === post.id).toReversed();
    if (!posts) throw unreadable(page, "Discourse's topic as JSON");
    const about = { title: post.title, board: post.board, ...aboutTopic(answer) };
    const readable = posts.filter((one) => writtenTypes.has(one.post_type) && !one.hidden && !one.user_deleted);
    const final = stream?.stream?.at(-1) ?? stream?.lastId;
    const goesOn = final !== undefined && posts.length > 0 && posts.at(-1)?.id !== final;
    return {
      floors: readable.map((one) => ({ message: messageOf(one, post.id, about, page) })),
      next: goesOn ? withParameters(page.url, { page: Number(parameter(page.url, 'page') ?? 1) + 1 }) : null,
      about,
      withheld: posts.length - readable.length,
    };
  },

  explain(page) {
    const { error_type: type } = jsonObject<Answer>(page.text);
    if (type === 'invalid_access') return new Missing('blocked', `${shown(page.url)} is not public.`);
    if (type !== 'not_logged_in') return null;
    const mend = 'Give the source a "cookie", or Api-Key and Api-Username in "headers"';
    return new Trouble('blocked', `${shown(page.url)} is for members only. ${mend}.`);
  },
};

/** A forum may be installed in a subfolder, which is whatever comes before one of its routes. */
function placeOf({ url }: Page): { base: string; path: string } {
  const { origin, pathname } = new URL(url);
  const whole = pathname.replace(/\/$/, '');
  const at = route.exec(whole)?.index ?? whole.length;
  return { base: origin + whole.slice(0, at), path: whole.slice(at).replace(/\.json$/, '') };
}

function jsonAddressOf(page: Page): string {
  const { base, path } = placeOf(page);
  const topic = /^\/t\/(?:(?!\d+(?:\/|$))[^/]+\/)?(\d+)/.exec(path)?.[1];
  if (topic) return `${base}/t/${topic}.json`;
  // A category may have another order by default.
  if (path.startsWith('/c/')) return `${base}${path.replace(/\/l\/\w+$/, '')}/l/latest.json?order=activity`;
  return /^\/tags?\/./.test(path) ? `${base}${path}.json` : `${base}/latest.json`;
}

function aboutTopic({ title, posts_count: count, views }: Partial<Topic>): Partial<Writing> {
  return count === undefined ? {} : { title, views, comments: Math.max(count - 1, 0) };
}

function timeOf(written: string | null | undefined): number | null {
  return Date.parse(written ?? '') || null;
}

function entryOf(topic: Partial<Topic>, page: Page, author?: string): Entry {
  const { base, path } = placeOf(page);
  const id = String(topic.id);
  const category = /^\/c\/(.+?)(?:\/\d+)?(?:\/l\/\w+)?$/.exec(path)?.[1];
  const known = { board: category && unescape(category), author, time: timeOf(topic.created_at) };
  return {
    post: { id, text: '', url: `${base}/t/${id}`, title: topic.title, ...known, ...aboutTopic(topic) },
    url: `${base}/t/${id}.json`,
    stamp: JSON.stringify([topic.posts_count, topic.highest_post_number, topic.last_posted_at, topic.title]),
    activeAt: timeOf(topic.bumped_at ?? topic.last_posted_at),
    pinned: topic.pinned,
  };
}

/** The site's latest posts, read alone, are pieces of several topics. */
function topicsOf(posts: Post[], page: Page): Listing {
  const titles = new Map(posts.map(({ topic_id, topic_title }) => [topic_id, topic_title]));
  return { entries: Array.from(titles, ([id, title]) => entryOf({ id, title }, page)), next: null, single: true };
}

function messageOf(post: Post, topic: string, about: Partial<Writing>, page: Page): Writing {
  const idOf = (number: number) => (number === 1 ? topic : `${topic}-${number}`);
  const url = `${placeOf(page).base}/t/${topic}`;
  const words = {
    id: idOf(post.post_number),
    text: plainText(page.fragment(post.cooked).root(), notTheAuthors),
    author: post.username,
    time: timeOf(post.created_at),
    likes: post.actions_summary?.find(({ id }) => id === LIKE)?.count ?? 0,
  };
  if (post.post_number === 1) return { ...words, ...about, url };
  const parent = idOf(post.reply_to_post_number ?? 1);
  return { ...words, parent, board: about.board, url: `${url}/${post.post_number}` };
}
