import type { Citation, LinkRanking } from '../../topics/links.ts';
import { cooled, rounded } from '../hotspots/heat.ts';
import { weightOf } from '../hotspots/weight.ts';
import type { Gazetteer, Place } from './gazetteer.ts';

export const WINDOW_MS = 24 * 3_600_000;
const LISTED = 20;
const UNRESOLVED_LISTED = 50;
/** Absurd counts must not add up to more than a record can hold. */
const GREATEST_TOTAL = 2 ** 50;

interface Mention {
  readonly citation: Citation;
  readonly place: Place;
  readonly heat: number;
}

interface Entry {
  readonly name: string;
  readonly mentions: Mention[];
  readonly heat: number;
}

/** An author counts once, by their hottest message, so that pasting a link again and again gains nothing. */
function heatOf(mentions: Mention[]): number {
  const best = new Map<string, number>();
  for (const { citation, heat } of mentions) {
    const voice = citation.author ?? citation.message;
    best.set(voice, Math.max(heat, best.get(voice) ?? 0));
  }
  return rounded(best.values().reduce((sum, heat) => sum + heat, 0));
}

function hottestFirst(all: Mention[], nameOf: (place: Place) => string | null): Entry[] {
  return [...Map.groupBy(all, ({ place }) => nameOf(place))]
    .flatMap(([name, mentions]) => (name === null ? [] : { name, mentions, heat: heatOf(mentions) }))
    .sort((a, b) => b.heat - a.heat || (a.name < b.name ? -1 : 1));
}

/** Of the ways that an address was written, the same one whatever the order of arrival, and a secure one if any. */
function placeFor({ mentions }: Entry): Place {
  return mentions.map(({ place }) => place).reduce((a, b) => (a.url >= b.url ? a : b));
}

function standingOf({ mentions, heat }: Entry) {
  const citing = [...new Set(mentions.map(({ citation }) => citation))];
  const total = (count: 'reposts' | 'comments' | 'likes') =>
    citing.reduce((sum, citation) => Math.min(sum + citation[count], GREATEST_TOTAL), 0);
  return { heat, count: citing.length, reposts: total('reposts'), comments: total('comments'), likes: total('likes') };
}

/** Ranks the pages and the sites that these messages cite. */
export function rank(citations: Citation[], gazetteer: Gazetteer, time: number): Omit<LinkRanking, 'monitor'> {
  const mentions = citations.flatMap((citation) => {
    const { reposts, comments, likes } = citation;
    const heat = cooled(weightOf({ reposts, comments, likes, views: null }), time - citation.time);
    return citation.urls.map((url) => ({ citation, place: gazetteer.placeOf(url), heat }));
  });
  const pages = hottestFirst(mentions, ({ key }) => key);
  const sites = hottestFirst(mentions, ({ site }) => site);
  const waiting = pages
    .values()
    .map(placeFor)
    .filter(({ site, problem }) => site === null && problem === null);
  return {
    time,
    pages: pages.slice(0, LISTED).map((entry) => {
      const place = placeFor(entry);
      const { url, site, problem } = place;
      return { url, site, title: gazetteer.titleOf(place), problem, ...standingOf(entry) };
    }),
    sites: sites.slice(0, LISTED).map((entry) => {
      const firstSeenAt = gazetteer.firstSeen(entry.name) ?? time;
      const url = new URL('/', placeFor(entry).url).href;
      return { site: entry.name, url, firstSeenAt, isNew: firstSeenAt > time - WINDOW_MS, ...standingOf(entry) };
    }),
    unresolved: Array.from(waiting.take(UNRESOLVED_LISTED), ({ url }) => url),
  };
}
