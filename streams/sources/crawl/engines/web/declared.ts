import type { Page } from '../../fetching/page.ts';
import { plainText } from '../plain-text.ts';

/** What a page says of itself to machines, the most trusted first. */
export interface Declared {
  readonly titles: string[];
  readonly times: string[];
  readonly authors: string[];
  /** The labels of its links to people's own pages. */
  readonly profiles: string[];
}

const LONGEST = 500;
// `articletitle`, `pubdate` and `contentsource` are required of China's government sites.
const names: Record<'titles' | 'times' | 'authors', string[]> = {
  titles: ['articletitle', 'headline', 'og:title', 'twitter:title', 'title'],
  times: ['article:published_time', 'datepublished', 'pubdate', 'publishdate', 'og:release_date', 'apub:time', 'time'],
  authors: ['author', 'article:author', 'og:article:author', 'contentsource', 'source'],
};

/** From meta tags, microdata and JSON-LD. */
export function declaredBy({ $ }: Page): Declared {
  const values = new Map<string, string>();
  // By pattern, because news sites' JSON-LD is often not valid JSON.
  const linkedData = $('script[type="application/ld+json"]').text();
  const fields = /"(headline|datePublished|pubDate|author)"\s*:\s*(?:\[?\s*\{[^{}]{0,300}?"name"\s*:\s*)?"([^"\\]+)"/g;
  for (const [, name = '', value = ''] of linkedData.matchAll(fields)) values.getOrInsert(name.toLowerCase(), value);
  for (const { attribs } of $('meta[content], time[itemprop][datetime]')) {
    const name = attribs.property ?? attribs.name ?? attribs.itemprop ?? '';
    values.getOrInsert(name.toLowerCase(), attribs.content ?? attribs.datetime ?? '');
  }
  values.set('title', $('title').first().text());
  values.set('time', $('article time[datetime]').attr('datetime') ?? '');
  const given = (kind: keyof typeof names) =>
    names[kind].flatMap((name) => values.get(name)?.trim().slice(0, LONGEST) || []);
  const profiles = Array.from(
    $('a[rel=author], a[href*="/author/"], a[href*="/user/"]'),
    (link) => plainText($(link)).split('\n', 1)[0] ?? '',
  );
  return { titles: given('titles'), times: given('times'), authors: given('authors'), profiles };
}
