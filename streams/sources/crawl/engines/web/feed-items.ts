import { fieldLimits, LATEST_TIME } from '../../../limits.ts';
import { parseTime, type Vantage } from '../../../times.ts';
import type { Page } from '../../fetching/page.ts';
import type { Writing } from '../engine.ts';
import { plainText, type Selection } from '../plain-text.ts';
import { asId, pageId, untracked } from './normal-url.ts';

const root =
  /^\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>\s*)*<(?:rss|feed|rdf:RDF)[\s>]/;
const markup = /<\/[a-z]\w*>|<(br|p|img|hr)\b[^<>]*>|&(#\d+|#x[\da-f]+|[a-z]+);/i;

/** By its content, because feeds are served under every type. */
export function isFeed(page: Page): boolean {
  return root.test(page.text.slice(0, 8192));
}

/** A feed that was cut short parses as well as a whole one, and its last entry would pass for an edit. */
export function isComplete(page: Page): boolean {
  return /<\/(rss|feed|rdf:RDF)>|<feed[^<>]*\/>/.test(page.text.slice(-8192));
}

/** The entries of RSS 0.9 to 2.0 and Atom 0.3 and 1.0, in the feed's order. */
export function feedItems(page: Page, vantage: Vantage): Writing[] {
  const $ = page.xml;
  const feed = $.root().children().first();
  const feedAuthor = feed.children('author').children('name').first().text();
  const baseOf = (element: Selection, outer: string) => page.link(element.attr('xml:base'), outer) ?? outer;

  return $('channel > item, feed > entry, :root > item')
    .toArray()
    .map((element) => {
      const parts = Map.groupBy($(element).children(), ({ name }) => name);
      const all = (...names: string[]) => names.flatMap((name) => parts.get(name) ?? []).map((part) => $(part));
      const first = (read: (part: Selection) => string, ...names: string[]) =>
        all(...names)
          .values()
          .map(read)
          .find(Boolean) ?? '';
      const raw = (part: Selection) => part.text().trim();
      const words = (part: Selection) => wordsOf(part, page);

      const guid = first(raw, 'guid', 'id');
      const href = first(
        (link) => ((link.attr('rel') ?? 'alternate') === 'alternate' ? (link.attr('href') ?? raw(link)) : ''),
        'link',
      );
      const permalink = /^https?:/.test(guid) && all('guid')[0]?.attr('isPermaLink') !== 'false' ? guid : null;
      const link = page.link(href || permalink, baseOf($(element), baseOf(feed, page.url)));
      const title = first(words, 'title').replaceAll('\n', ' ').slice(0, fieldLimits.title);
      const text = first(words, 'content:encoded', 'content', 'description', 'summary');
      const written = first(raw, 'pubDate', 'published', 'issued', 'dc:date', 'updated', 'modified');
      const author = first((part) => raw(part.children('name')) || raw(part), 'dc:creator', 'author') || feedAuthor;
      return {
        // Entries with no id of their own may differ only after the `#`.
        id: asId(guid || (link ? pageId(link) + (/#.+/.exec(href)?.[0] ?? '') : `${written} ${title || text}`)),
        url: link && untracked(link),
        title,
        text,
        time: statedTime(written, vantage),
        author: author.replace(/^\S+@\S+ \((.+)\)$/, '$1').slice(0, fieldLimits.author) || null,
      };
    })
    .filter(({ title, text }) => title || text);
}

/** Null for a placeholder such as the year 1, which should not cost the entry. */
export function statedTime(written: string, vantage: Vantage): number | null {
  const time = parseTime(
    written.replace(/(?<=[a-z]{3} \d{4} [\d:]+)(?=[+-]\d{4}$)/i, ' ').replace(/ CST$/, ''),
    vantage,
  );
  return time !== null && time > 0 && time < LATEST_TIME ? time : null;
}

/** Feeds hold text, escaped HTML or real tags, and often say which wrongly. */
function wordsOf(part: Selection, page: Page): string {
  if (part.children().length > 0) return plainText(page.fragment(part.html() ?? '').root());
  const text = part.text();
  const type = part.attr('type') ?? '';
  const isHtml = type.includes('html') || (type !== 'text' && markup.test(text));
  return isHtml
    ? plainText(page.fragment(text).root())
    : text
        .replace(/[^\S\n]+/g, ' ')
        .replace(/ ?\n\s*/g, '\n')
        .trim();
}
