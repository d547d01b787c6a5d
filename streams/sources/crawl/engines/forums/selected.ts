import type { Selectors } from '../../../../../topics/selectors.ts';
import { parseCount } from '../../../counts.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Trouble } from '../../trouble.ts';
import type { Engine, Entry, Floor, Reading, ThreadPage, Writing } from '../engine.ts';
import { nextLabel } from '../next-label.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { digest, idMaker } from './made-ids.ts';
import { withParameters } from './query.ts';
import { singleThread } from './single-thread.ts';
import { timeWithin } from './time-within.ts';

type Key = keyof Selectors;

const noSession = { sid: null, PHPSESSID: null, jsessionid: null, sessionid: null };
const idAttributes = ['data-post-id', 'data-pid', 'data-id', 'id'];
const YEAR = 366 * 24 * 3_600_000;

/** Any forum, read by the CSS selectors in its source's settings. */
export const selected: Engine = {
  recognise: (page, { source }) => (source.selectors ? page.url : null),

  list(page, reading) {
    const selectors = selectorsOf(reading);
    const rows = each(page, selectors.thread);
    if (rows.length === 0) {
      if (selectors.thread && page.$(selectors.floor).length === 0) throw matchesNothing(page, selectors, 'thread');
      const url = withParameters(page.url, noSession);
      const post = { id: threadIdOf(url), text: '', url, title: plainText(page.$('h1').first()) };
      const { floors, next } = threadPage(page, post, reading);
      // Only the last page can tell whether a longer thread has more.
      return singleThread(post, url, [next ? reading.now : digest(floors.map(({ message }) => message.id))]);
    }
    // Without these, no new reply would ever raise a flag.
    const broken = unmatched(rows, selectors, ['link', 'replies', 'latest']);
    if (broken) throw matchesNothing(page, selectors, broken);
    const entries = rows.flatMap((row) => entryOf(row, page, reading) ?? []);
    if (entries.length === 0) throw new Trouble('changed', `selectors.thread matches no link on ${shown(page.url)}.`);
    return { entries, next: nextPage(page, selectors.nextThreads) };
  },

  thread: (page, { post }, reading) => threadPage(page, post, reading),
};

function selectorsOf({ source }: Reading): Selectors {
  if (source.selectors) return source.selectors;
  throw new Trouble('changed', 'The selectors engine needs "selectors" in the settings of its source.');
}

function each({ $ }: Page, selector: string | null, within?: Selection): Selection[] {
  return selector ? Array.from(within?.find(selector) ?? $.root().find(selector), (element) => $(element)) : [];
}

/** The first match in a box, or the box itself. */
function pick(box: Selection, selector: string): Selection {
  return box.is(selector) ? box : box.find(selector).first();
}

function unmatched(boxes: Selection[], selectors: Selectors, keys: Key[]): Key | undefined {
  return keys.find((key) => {
    const selector = selectors[key];
    return selector && boxes.length > 0 && boxes.every((box) => pick(box, selector).length === 0);
  });
}

function noMatch(page: Page, selectors: Selectors, key: Key): string {
  return `selectors.${key} (${selectors[key]}) matches nothing on ${shown(page.url)}.`;
}

function matchesNothing(page: Page, selectors: Selectors, key: Key): Trouble {
  const { state } = unreadable(page, 'it').problem;
  // Nearly every forum has a link to its login, so only a form for one counts.
  const isWall = state === 'blocked' && page.$('input[type=password], [class*=captcha], [id*=captcha]').length > 0;
  const reason = noMatch(page, selectors, key);
  return isWall
    ? new Trouble(state, `${reason} It seems to ask for a login or a captcha.`)
    : new Trouble('changed', reason);
}

function nextPage(page: Page, selector: string | null): string | null {
  const { $ } = page;
  const marked = $(selector ?? 'link[rel~=next], a[rel~=next]');
  const link = selector || marked.length > 0 ? marked : $('a').filter((_, a) => nextLabel.test($(a).text().trim()));
  const next = page.link(link.attr('href') ?? link.find('a').attr('href'));
  return next && next !== page.url ? withParameters(next, noSession) : null;
}

function threadIdOf(url: string): string {
  const { pathname, search } = new URL(url);
  return digest(pathname.replace(/;jsessionid=\w+/i, ''), search);
}

function timeIn(box: Selection, selector: string | null, reading: Reading): number | null {
  const element = pick(box, selector ?? 'time');
  const exact = pick(element, '[datetime]').attr('datetime') ?? pick(element, '[title]').attr('title') ?? '';
  return timeWithin(exact, reading) ?? timeWithin(plainText(element), reading);
}

function entryOf(row: Selection, page: Page, reading: Reading): Entry | null {
  const selectors = selectorsOf(reading);
  const holder = pick(row, selectors.link ?? '*');
  // A link with no words is an avatar or an icon.
  const link = holder.is('a')
    ? holder
    : holder
        .find('a[href]')
        .filter((_, a) => page.$(a).text().trim() !== '')
        .first();
  const address = page.link(link.attr('href'));
  if (!address) return null;
  const url = withParameters(address, noSession);
  const title = plainText(link);
  const count = selectors.replies && /\d[\d,.]*\s*[k千w万萬]?/i.exec(plainText(pick(row, selectors.replies)))?.[0];
  const comments = parseCount(count ?? '');
  const activeAt = selectors.latest ? timeIn(row, selectors.latest, reading) : null;
  // A time such as "3 minutes ago" moves with the clock, and is no sign of activity.
  const isFixed = activeAt === timeIn(row, selectors.latest, { ...reading, now: reading.now + YEAR });
  return {
    post: { id: threadIdOf(url), text: '', title, url, comments },
    url,
    stamp: JSON.stringify([comments ?? (isFixed ? activeAt : null), title]),
    activeAt,
    pinned: selectors.pinned !== null && pick(row, selectors.pinned).length > 0,
  };
}

function threadPage(page: Page, listed: Writing, reading: Reading): ThreadPage {
  const selectors = selectorsOf(reading);
  const replies = each(page, selectors.floor).filter((box) => !selectors.post || !box.is(selectors.post));
  const opening = reading.later ? undefined : selectors.post ? each(page, selectors.post)[0] : replies.shift();
  if (!opening && !reading.later) throw matchesNothing(page, selectors, selectors.post ? 'post' : 'floor');
  const boxes = opening ? [opening, ...replies] : replies;
  if (boxes.length === 0) throw matchesNothing(page, selectors, 'floor');
  if (unmatched(boxes, selectors, ['text'])) throw matchesNothing(page, selectors, 'text');

  const idOf = idMaker(listed.id);
  const commentBoxes = new Map(boxes.map((box) => [box, each(page, selectors.comment, box)]));
  const floors = boxes.flatMap((box): Floor[] => {
    // A box with no text is an advertisement, or what is left of a deleted reply.
    if (box !== opening && pick(box, selectors.text).length === 0) return [];
    const words = wordsIn(box, [selectors.text, selectors.author, selectors.time], selectors.comment, reading);
    const message =
      box === opening ? { ...listed, ...words } : { ...words, id: idIn(box, listed.id, words, idOf), url: page.url };
    const commentIdOf = idMaker(message.id);
    const items = (commentBoxes.get(box) ?? []).map((row) => {
      const said = wordsIn(row, [selectors.commentText, selectors.commentAuthor, selectors.commentTime], null, reading);
      return { ...said, id: idIn(row, message.id, said, commentIdOf), url: page.url };
    });
    return [{ message, comments: { items, next: null } }];
  });
  const lost =
    unmatched(boxes, selectors, ['author', 'time']) ??
    unmatched([...commentBoxes.values()].flat(), selectors, ['commentText', 'commentAuthor', 'commentTime']);
  return {
    floors,
    next: nextPage(page, selectors.nextFloors),
    about: { title: listed.title, comments: listed.comments },
    remark: lost && noMatch(page, selectors, lost),
  };
}

function wordsIn(
  box: Selection,
  [text, author, time]: [string | null, string | null, string | null],
  nested: string | null,
  reading: Reading,
): Omit<Writing, 'id'> {
  const leaveOut = [selectorsOf(reading).omit, nested, author, time].filter(Boolean).join(', ');
  return {
    text: plainText(pick(box, text ?? '*'), leaveOut),
    author: author && plainText(pick(box, author)),
    time: timeIn(box, time, reading),
  };
}

/** The site's own id outlasts an edit. One that is made from the words does not. */
function idIn(box: Selection, parent: string, words: Omit<Writing, 'id'>, make: ReturnType<typeof idMaker>): string {
  const own = idAttributes.map((name) => box.attr(name)).find((value) => value && /\d/.test(value));
  return own ? `${parent}-${own}` : make(words.author, words.text);
}
