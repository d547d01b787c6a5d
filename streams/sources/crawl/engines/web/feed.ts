import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Trouble } from '../../trouble.ts';
import type { Engine, Entry, Reading, Writing } from '../engine.ts';
import { unreadable } from '../walls.ts';
import { articleAt } from './article.ts';
import { feedItems, isComplete, isFeed } from './feed-items.ts';
import { asId } from './normal-url.ts';

/** An entry is carried in every request for its page. */
const LONGEST_SUMMARY = 20_000;

export function readFeed(page: Page, reading: Reading): Writing[] {
  if (!isFeed(page)) throw unreadable(page, 'an RSS or Atom feed');
  if (!isComplete(page)) throw new Trouble('failing', `The feed at ${shown(page.url)} breaks off before its end.`);
  return feedItems(page, reading);
}

/** RSS and Atom. */
export const feed: Engine = {
  recognise: (page) => (isFeed(page) ? page.url : null),

  list(page, reading) {
    const entries = readFeed(page, reading).map((post): Entry => {
      const whole = !reading.source.fullText || !post.url || post.text.length > LONGEST_SUMMARY;
      const stamp = asId(JSON.stringify([post.title, post.text]));
      return { post, url: post.url ?? page.url, stamp, activeAt: post.time ?? null, whole, summary: true };
    });
    const older = page.xml('feed > link[rel=next], channel > atom\\:link[rel=next]').attr('href');
    // An empty feed is asked for twice, because Discuz! builds its own only after the first request.
    return { entries, next: page.link(older), empty: reading.later };
  },

  thread: articleAt,
};
