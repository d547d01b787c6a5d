import { fieldLimits } from '../../../limits.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing } from '../../trouble.ts';
import type { Engine, Entry, Reading, ThreadPage, Writing } from '../engine.ts';
import { isWall, unreadable } from '../walls.ts';
import { bodyOf, isTeaser, LONGEST_TEASER, proseOf } from './body.ts';
import { authorOf, isCredit, mayBeByline, timeOf } from './byline.ts';
import { declaredBy } from './declared.ts';
import { headingOf, titleOf } from './heading.ts';
import { type Line, layOut, proseIn } from './layout.ts';
import { isFrontPage } from './links.ts';
import { asId, pageId, untracked } from './normal-url.ts';
import { sequelOf } from './sequel.ts';

// In characters of sentences: for a page with a heading and a date, for one without, and for one that could be a wall.
const LEAST_IF_DATED = 10;
const LEAST_OTHERWISE = 50;
const LEAST_BESIDE_A_WALL = 200;
const BYLINE_LINES = 16;
const LONGEST_SIGNATURE = 40;

/** A page's title, time, author and body, without its boilerplate. Null if the page is not an article. */
export function readArticle(page: Page, reading: Reading): Writing | null {
  if (!page.isHtml) return null;
  const layout = layOut(page);
  const { lines, from, to, furnished } = layout;
  const declared = declaredBy(page);
  const heading = headingOf(layout, declared.titles);

  const start = Math.max(from, heading + 1);
  const lead = lines.slice(start, to).findIndex((line) => proseIn(line) > 0 && !mayBeByline(line));
  const head = heading < 0 ? Math.max(from - 3, 0) : heading + 1;
  const above = lines.slice(head, Math.min(start + Math.max(lead, 2), head + BYLINE_LINES));
  const below = lines.slice(to, to + 1).filter(({ text, linked }) => text.length <= LONGEST_SIGNATURE && !linked);
  const byline = [...above, ...below].filter((line) => mayBeByline(line) && !isTeaser(line));
  const time = timeOf(byline, declared.times, reading);

  const isByline = (line: Line) =>
    byline.includes(line) && (isCredit(line) || (!proseIn(line) && timeOf([line], [], reading) !== null));
  const body = bodyOf(lines.slice(start, to).filter((line) => line.furnished === furnished && !isByline(line)));
  // Under a headline that links elsewhere, the date and a few sentences may be another page's.
  const leastIfDated = lines.slice(head, start + Math.max(lead, 0)).some(isTeaser) ? LONGEST_TEASER : LEAST_IF_DATED;
  if (proseOf(body) < (heading >= 0 && time !== null ? leastIfDated : leastUndated(page, lines))) return null;

  return {
    id: pageId(page.url),
    url: untracked(page.url),
    title: titleOf(lines[heading]?.text, declared.titles),
    text: body
      .map(({ text }) => text)
      .join('\n')
      .slice(0, fieldLimits.text),
    time,
    author: authorOf(byline, declared),
  };
}

/** The more a page leads elsewhere, the more it must say itself. */
function leastUndated(page: Page, lines: Line[]): number {
  const headlines = lines.filter(isTeaser).reduce((sum, { text }) => sum + text.length, 0);
  return (isWall(page) ? LEAST_BESIDE_A_WALL : LEAST_OTHERWISE) + headlines / 2;
}

/** Reads the page that a feed, a search or a site led to. What they said of it stands, and the page adds the rest. */
export function articleAt(page: Page, { post, url, summary }: Entry, reading: Reading): ThreadPage {
  // Many sites send whoever asks for a deleted article to their front page.
  if (page.url !== url && isFrontPage(page)) throw new Missing('changed', `${shown(url)} leads to the front page.`);
  const found = readArticle(page, reading);
  if (!found) throw unreadable(page, 'an article');
  const { title, text, time, author } = found;
  // A page whose text is mostly pictures or behind a paywall can say less than its summary.
  const longer = summary && post.text.length > text.length ? post.text : text;
  const message = {
    ...post,
    title: title || post.title,
    text: longer,
    time: post.time ?? time,
    author: post.author ?? author,
  };
  return { floors: [{ message }], next: null, sequel: sequelOf(page) };
}

/** One piece of running text. */
export const article: Engine = {
  recognise(page, reading) {
    const { depth, seeds } = reading.source;
    if (depth || seeds.length > 0 || (depth !== 0 && isFrontPage(page))) return null;
    return readArticle(page, reading) && page.url;
  },

  list(page, reading) {
    const post = readArticle(page, reading);
    if (!post) throw unreadable(page, 'an article');
    const entry = { url: page.url, stamp: asId(JSON.stringify([post.title, post.text])), activeAt: null };
    // One of several pages is read as a thread is, so that revisits find edits to the later ones.
    const shows = sequelOf(page) ? { post: { id: post.id, url: post.url, text: '' } } : { post, whole: true };
    return { entries: [{ ...entry, ...shows }], next: null, single: true };
  },

  thread: articleAt,
};
