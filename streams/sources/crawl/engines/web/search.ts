import { fieldLimits } from '../../../limits.ts';
import type { Page } from '../../fetching/page.ts';
import { Trouble } from '../../trouble.ts';
import type { Engine, Entry, Listing, Reading, Writing } from '../engine.ts';
import { jsonObject } from '../forums/json-object.ts';
import { parameter, withParameters } from '../forums/query.ts';
import { unreadable } from '../walls.ts';
import { articleAt } from './article.ts';
import { readFeed } from './feed.ts';
import { isFeed, statedTime } from './feed-items.ts';
import { pageId, untracked } from './normal-url.ts';

/** SearXNG's answer to `/search?format=json`. */
interface Answer {
  query: string;
  results: { url?: string | null; title?: string; content?: string | null; publishedDate?: string | null }[];
  unresponsive_engines: [name: string, why: string][];
}

const LONGEST_SNIPPET = 5000;

/** Whether an address asks for keywords. Drupal's `q` is a path. */
export function holdsQuery(url: string): boolean {
  return /[?&](q|query|keywords?|wd|word|s|search)=(?![^&]*(\/|\.xml))[^&]/.test(new URL(url).search);
}

function entryOf(result: Writing, url: string): Entry {
  const post = { ...result, id: pageId(url), url: untracked(url), text: result.text.slice(0, LONGEST_SNIPPET) };
  // Results are in order of relevance, and their snippets change from one search to the next.
  return { post, url: post.url, stamp: '', activeAt: post.time ?? null, pinned: true, summary: true, found: true };
}

function searxng(page: Page, reading: Reading): Listing {
  const { results, unresponsive_engines: silent = [] } = jsonObject<Answer>(page.text);
  if (!results) throw unreadable(page, "search results, as a feed or as SearXNG's JSON");
  const failures = silent
    .map(([name, why]) => `${name} (${why})`)
    .join(', ')
    .slice(0, 300);
  const remark = failures && `These search engines did not answer: ${failures}.`;
  if (results.length === 0 && remark) throw new Trouble('failing', remark);
  const entries = results.flatMap(({ url, title, content, publishedDate }) => {
    const link = page.link(url);
    const time = statedTime(publishedDate ?? '', reading);
    return link
      ? entryOf({ id: link, title: title?.slice(0, fieldLimits.title), text: content ?? '', time }, link)
      : [];
  });
  const pageno = Number(parameter(page.url, 'pageno') ?? 1) + 1;
  const next = reading.source.depth && entries.length > 0 ? withParameters(page.url, { pageno }) : null;
  return { entries, next, empty: true, remark };
}

function dataAddress(page: Page): string | null {
  const isSearxng = holdsQuery(page.url) && /<meta name="generator" content="searx/i.test(page.text);
  return isSearxng ? withParameters(page.url, { format: 'json' }) : null;
}

/** A search whose results are read from their own pages. */
export const search: Engine = {
  recognise(page) {
    if (isFeed(page)) return holdsQuery(page.url) ? page.url : null;
    const { query, results } = jsonObject<Answer>(page.text);
    return typeof query === 'string' && Array.isArray(results) ? page.url : dataAddress(page);
  },

  dataAddress,

  list(page, reading) {
    if (!isFeed(page)) return searxng(page, reading);
    const entries = readFeed(page, reading).flatMap((result) => (result.url ? entryOf(result, result.url) : []));
    return { entries, next: null, empty: true };
  },

  thread: articleAt,
};
