import { parseCount } from '../../../counts.ts';
import type { Vantage } from '../../../times.ts';
import { shown } from '../../fetching/addresses.ts';
import type { Page } from '../../fetching/page.ts';
import { Missing, Trouble } from '../../trouble.ts';
import type { Engine, Entry, Reading, Writing } from '../engine.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { withParameters } from './query.ts';
import { singleThread } from './single-thread.ts';
import { timeWithin } from './time-within.ts';

const floorBoxes = 'div.post:has(.postbody .content)';
const names = '.username, .username-coloured, a[href*="viewprofile"]';
/** Quotations of other people, attachment boxes, and the "Select all" above code. */
const notTheAuthors = 'blockquote:has(cite), .inline-attachment, .codebox > p, .codebox > dt';

/** phpBB 3 with prosilver or a style built on it. A reply's id is `p` and its number. */
export const phpbb: Engine = {
  recognise(page) {
    const body = page.$('body#phpbb');
    if (body.hasClass('section-viewforum')) return withParameters(page.url, { sid: null, start: null });
    const id = body.hasClass('section-viewtopic') && threadIdOf(page);
    return id ? threadUrl(page, id) : null;
  },

  list(page, reading) {
    const { $ } = page;
    const id = $('body.section-viewtopic .postbody').length > 0 && threadIdOf(page);
    if (id) {
      const post = { ...aboutThread(page), id, text: '' };
      return singleThread(post, threadUrl(page, id), [post.comments ?? reading.now, post.title]);
    }
    const { total, next } = pagingOf(page);
    const rows = $('li.row:has(a.topictitle)').toArray();
    if (rows.length === 0 && total !== 0) throw refusal(page, 'a list of topics');
    const board = plainText($('h2').first()) || null;
    const vantage = vantageOf(page, reading);
    return { entries: rows.flatMap((row) => entryOf($(row), board, page, vantage) ?? []), next, empty: total === 0 };
  },

  thread(page, { post }, reading) {
    const boxes = page.$(floorBoxes).toArray();
    if (boxes.length === 0) throw refusal(page, 'a topic');
    const about = { board: post.board, ...aboutThread(page) };
    const { number, next } = pagingOf(page);
    const vantage = vantageOf(page, reading);
    const floors = boxes.map((element, index) => {
      const words = wordsIn(page.$(element), vantage);
      if (index === 0 && number === 1 && !reading.later) {
        return { message: { ...words, ...about, views: post.views, id: post.id, url: threadUrl(page, post.id) } };
      }
      const anchor = element.attribs.id ?? page.$(element).find('[id^=post_content]').attr('id');
      const id = `p${/\d+$/.exec(anchor ?? '')?.[0] ?? ''}`;
      if (id === 'p') throw refusal(page, 'the numbers of its posts');
      const url = new URL(`viewtopic.php?p=${id.slice(1)}#${id}`, page.url).href;
      return { message: { ...words, id, board: about.board, url } };
    });
    return { floors, next, about };
  },
};

function refusal(page: Page, expected: string): Trouble {
  const notice = plainText(page.$('#message p').first()).slice(0, 200);
  if (!notice) {
    const isForumPage = page.$('#phpbb').length > 0 && page.$('#page-body input[type=password]').length === 0;
    const otherStyle = `${shown(page.url)} does not show ${expected}. A style unlike prosilver needs "selectors".`;
    return isForumPage ? new Trouble('changed', otherStyle) : unreadable(page, expected);
  }
  const reason = `${shown(page.url)} says: ${notice}`;
  return /does not exist|不存在/.test(notice) ? new Missing('changed', reason) : new Trouble('blocked', reason);
}

function threadIdIn(href = ''): string | undefined {
  return /(?:[?&]t=|-t(?=[\d-]+\.html))(\d+)/.exec(href)?.[1];
}

function threadIdOf({ $, url }: Page): string | undefined {
  const links = $('link[rel=canonical], h2 a, .postbody .author a').toArray();
  return [url, ...links.map(({ attribs }) => attribs.href)].map(threadIdIn).find(Boolean);
}

function threadUrl(page: Page, id: string): string {
  return new URL(`viewtopic.php?t=${id}`, page.url).href;
}

/** Every version numbers its links to pages, but only the later ones mark the next. */
function pagingOf(page: Page): { total: number | null; number: number; next: string | null } {
  const { $ } = page;
  const bar = $('.pagination').not('li.row .pagination').first();
  const ownText = bar.contents().filter((_, { nodeType }) => nodeType === 3);
  const number = Number(bar.find('li.active').text()) || Number(bar.find('strong').first().text()) || 1;
  const link = bar.find('a').filter((_, anchor) => $(anchor).text().trim() === String(number + 1));
  const next = page.link(link.attr('href'));
  const total = parseCount(/\d[\d,]*/.exec(ownText.text())?.[0] ?? '');
  return { total, number, next: next && withParameters(next, { sid: null }) };
}

/** The footer names the offset of the times that guests see. A zone that agrees with it also knows the seasons. */
function vantageOf({ $ }: Page, reading: Reading): Vantage {
  const footer = $('.linklist').last().text();
  const stated = /UTC\s*(?:([+-])\s*(\d\d?)(?::(\d\d))?)?/.exec(footer);
  if (!stated) return reading;
  const [, sign = '+', hours = 0, minutes = 0] = stated;
  const summer = /\[\s*(DST|夏令时)\s*\]/.test(footer) ? 60 : 0;
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) + summer;
  const own = Temporal.Instant.fromEpochMilliseconds(reading.now).toZonedDateTimeISO(reading.zone);
  if (own.offsetNanoseconds === offset * 60e9) return reading;
  const clock = new Temporal.PlainTime().add({ minutes: Math.abs(offset) }).toString({ smallestUnit: 'minute' });
  return { now: reading.now, zone: `${offset < 0 ? '-' : '+'}${clock}` };
}

/** From 3.3 on, the exact time is in an attribute. */
function timeIn(byline: Selection, vantage: Vantage): number | null {
  const written = byline.find('time').attr('datetime') ?? plainText(byline, names).split('»').at(-1);
  return timeWithin(written ?? '', vantage);
}

function entryOf(row: Selection, board: string | null, page: Page, vantage: Vantage): Entry | null {
  const link = row.find('a.topictitle').first();
  const id = threadIdIn(link.attr('href'));
  if (!id) return null;
  const countIn = (cell: string) => parseCount(plainText(row.find(cell), 'dfn'));
  const latest = row.find('dd.lastpost');
  const url = threadUrl(page, id);
  const post: Writing = {
    id,
    text: '',
    title: plainText(link),
    board,
    author: plainText(row.find('dt').find(names).not('.responsive-show *').first()),
    url,
    comments: countIn('dd.posts'),
    views: countIn('dd.views'),
  };
  const latestPost = /[?&#]p=?(\d+)/.exec(latest.find('a[href*="#p"]').attr('href') ?? '')?.[1];
  return {
    post,
    url,
    stamp: JSON.stringify([post.comments, latestPost, plainText(latest.find(names)), post.title]),
    activeAt: timeIn(latest, vantage),
    pinned: /sticky|announce|global/.test(`${row.attr('class')} ${row.find('dl').attr('class')}`),
  };
}

function aboutThread(page: Page): Partial<Writing> {
  const { $ } = page;
  const { total } = pagingOf(page);
  const title = $('h2.topic-title, h2:has(a[href*="viewtopic"])').first();
  const board = plainText($('.navlinks, #nav-breadcrumbs').first().find('a[href*="viewforum"]').last());
  return {
    title: plainText(title.length > 0 ? title : $('#page-body h2').first()),
    ...(board && { board }),
    ...(total && { comments: total - 1 }),
  };
}

function wordsIn(box: Selection, vantage: Vantage): Omit<Writing, 'id'> {
  const byline = box.find('.author').first();
  const author = plainText(byline.find('strong').first()) || plainText(box.find('.postprofile').find(names));
  return { text: plainText(box.find('.content').first(), notTheAuthors), author, time: timeIn(byline, vantage) };
}
