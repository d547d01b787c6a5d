import { hash } from 'node:crypto';
import type { BoardRequest } from '../../../../topics/crawl-requests.ts';
import type { Entry, Listing } from '../engines/engine.ts';
import { engines } from '../engines/engines.ts';
import { shown } from '../fetching/addresses.ts';
import type { Page, Validators } from '../fetching/page.ts';
import { Missing, Trouble } from '../trouble.ts';
import { type Detected, detect, wasMistaken } from './detect.ts';
import { sightFloor } from './floors.ts';
import { type Progress, type SiteCursor, SiteSpider } from './site-spider.ts';
import { problemOf, read, type Visit } from './visit.ts';

/** A way down a list, and what tells that it has gone far enough. */
interface Walk {
  /** The next page to read. */
  url: string;
  pagesLeft: number;
  /** It ends at an entry that an earlier poll saw just so, or at one older than `until`. */
  known: string[];
  until: number;
  backfill: boolean;
  /** The last entry of the page before. */
  bottom?: string;
  /** How many pages in a row have had no entries. */
  blanks?: number;
}

interface Cursor extends Detected {
  /** The first page's entries at the last poll, and the latest activity among them. */
  known: string[];
  latest: number;
  validators: Validators;
  unfinished: Walk | null;
}

const DEFAULT_BACKFILL = 30 * 24 * 3_600_000;
const DEFAULT_DEPTH = 50;
const GREATEST_DEPTH = 100_000;
const MOST_BLANK_PAGES = 10;

const fingerprint = ({ post, stamp }: Entry) => hash('sha256', `${post.id} ${stamp}`, 'base64url').slice(0, 12);

/** Only the bottom of a page counts, so that even pinned threads that are not marked end nothing. */
function reachesOldNews(entries: Entry[], known: Set<string>, until: number): boolean {
  const ordered = entries.filter(({ pinned }) => !pinned);
  const last = ordered.at(-1);
  if (last && last.activeAt !== null) return last.activeAt < until || known.has(fingerprint(last));
  // With no times, a walk that stepped over the known entries would never end, and a whole half cannot be missed.
  return ordered.slice(Math.floor(ordered.length / 2)).some((entry) => known.has(fingerprint(entry)));
}

/** Reads a board's list as far down as it has changed, and reports the entries that have. */
export class PostSpider {
  readonly #visit: Visit;
  readonly #request: BoardRequest;
  #cursor: Cursor | null = null;
  /** Takes over where there is no list to go down. */
  #site: SiteSpider | undefined;
  /** What the source was found to be, if this visit had to tell. */
  detected: Detected | undefined;
  #activeAt: number | null = null;

  constructor(visit: Visit, request: BoardRequest) {
    this.#visit = visit;
    this.#request = request;
    const cursor: Cursor | SiteCursor | null = JSON.parse(request.cursor ?? 'null');
    if (cursor && 'frontier' in cursor) this.#site = new SiteSpider(visit, cursor);
    else this.#cursor = cursor;
  }

  async crawl(): Promise<void> {
    const visit = this.#visit;
    const problem = await problemOf(visit.source.depth === 0 ? this.#readAlone() : this.#poll());
    const { cursor, more, activeAt } = this.#site?.progress ?? this.#progress;
    await visit.answer({
      kind: 'poll',
      ...visit.signature,
      ticket: this.#request.ticket,
      cursor: cursor && JSON.stringify(cursor),
      more,
      activeAt,
      problem: problem ?? visit.remark,
    });
  }

  get #progress(): Progress {
    return { cursor: this.#cursor, more: Boolean(this.#cursor?.unfinished), activeAt: this.#activeAt };
  }

  /** The top of the list comes first even during a backfill, so that news never waits for history. */
  async #poll(): Promise<void> {
    const visit = this.#visit;
    if (this.#site) return this.#site.crawl();
    let page = await visit.get(this.#cursor?.url ?? visit.source.url, this.#cursor?.validators);
    if (this.#cursor && wasMistaken(visit, this.#cursor, page)) this.#cursor = null;
    const before = this.#cursor;
    const { engine, url } = before ?? (this.detected = detect(visit, page));
    if (engines[engine]?.explore) {
      this.#site = new SiteSpider(visit, { engine, url });
      return this.#site.crawl(page);
    }
    if (!before && url !== page.url) page = await visit.get(url);
    if (page.status !== 304) await this.#readTop({ engine, url }, page);
    const cursor = this.#cursor;
    while (cursor?.unfinished) {
      cursor.unfinished = await this.#walkOn(engine, cursor.unfinished);
      if (visit.spent) break;
    }
  }

  async #readTop({ engine, url }: Detected, page: Page): Promise<void> {
    const { source, reading } = this.#visit;
    const before = this.#cursor;
    const listing = await this.#firstListing(engine, page);
    const walk = this.#take(engine, listing, {
      url,
      pagesLeft: source.depth ?? (before || source.since !== null ? GREATEST_DEPTH : DEFAULT_DEPTH),
      known: before?.known ?? [],
      until: before?.latest ?? source.since ?? this.#request.watchedSince - DEFAULT_BACKFILL,
      backfill: !before,
    });
    const older = before?.unfinished ?? null;
    const times = listing.entries.map(({ activeAt }) => Math.min(activeAt ?? 0, reading.now));
    this.#cursor = {
      engine,
      url,
      // An empty top page must not make the next poll take all under it for new.
      known: listing.entries.length > 0 ? listing.entries.map(fingerprint) : (before?.known ?? []),
      latest: times.reduce((a, b) => Math.max(a, b), before?.latest ?? 0),
      validators: page.validators,
      unfinished: walk ?? older,
    };
    if (!walk || !older) return;
    // Until the new walk ends, it has the older one's goal, so that a failure on the way loses neither.
    const cursor = this.#cursor;
    let rest: Walk | null = walk;
    while (rest) {
      cursor.unfinished = { ...older, url: rest.url, pagesLeft: GREATEST_DEPTH };
      if (this.#visit.spent) return;
      rest = await this.#walkOn(engine, rest);
    }
    cursor.unfinished = older;
  }

  /** A site that builds a list when first asked may send it empty that once. */
  async #firstListing(engine: string, page: Page): Promise<Listing> {
    const first = this.#listing(engine, page);
    if (first.entries.length > 0 || first.empty) return first;
    const second = this.#listing(engine, await this.#visit.get(page.url), true);
    if (second.entries.length > 0 || second.empty) return second;
    throw new Trouble('changed', `${shown(page.url)} lists nothing that the ${engine} engine can read.`);
  }

  async #walkOn(engine: string, walk: Walk): Promise<Walk | null> {
    try {
      const listing = this.#listing(engine, await this.#visit.get(walk.url));
      return this.#take(engine, listing, { ...walk, pagesLeft: walk.pagesLeft - 1 });
    } catch (error) {
      if (error instanceof Missing) return null;
      throw error;
    }
  }

  /** Reports a page's new entries, and returns the rest of the walk. */
  #take(engine: string, { entries, next, empty }: Listing, walk: Walk): Walk | null {
    const { source, reading } = this.#visit;
    const known = new Set(walk.known);
    for (const entry of entries) {
      const activeAt = entry.activeAt ?? reading.now;
      if (known.has(fingerprint(entry))) continue;
      this.#activeAt = Math.max(this.#activeAt ?? 0, activeAt);
      if (activeAt >= (source.since ?? 0)) this.#visit.list(engine, entry, walk.backfill);
    }
    if (!next || walk.pagesLeft <= 0) return null;
    if (entries.length === 0) {
      // Every entry of a page may have been deleted. Only a long run of such pages is the list's end.
      const blanks = (walk.blanks ?? 0) + 1;
      return empty && blanks <= MOST_BLANK_PAGES ? { ...walk, url: next, blanks } : null;
    }
    if (reachesOldNews(entries, known, walk.until)) return null;
    // A page past the end may repeat the last one, with a link to yet another.
    const [bottom = ''] = entries.slice(-1).map(fingerprint);
    return bottom === walk.bottom ? null : { ...walk, url: next, bottom, blanks: 0 };
  }

  /** With depth 0, whatever the one page shows is all there is. */
  async #readAlone(): Promise<void> {
    const visit = this.#visit;
    let page = await visit.get(visit.source.url);
    const { engine } = (this.detected = detect(visit, page));
    const data = engines[engine]?.dataAddress?.(page);
    if (data) page = await visit.get(data);
    const { entries, single } = await this.#firstListing(engine, page);
    for (const entry of entries) {
      this.#activeAt = Math.max(this.#activeAt ?? 0, entry.activeAt ?? visit.reading.now);
      if (!single || entry.whole) visit.sight(entry.post, 'post', null, true);
      else {
        const { floors } = read(engine, (reader) => reader.thread?.(page, entry, visit.reading));
        for (const floor of floors) sightFloor(visit, entry.post.id, floor, true);
      }
    }
  }

  #listing(engine: string, page: Page, later = false): Listing {
    const listing = read(engine, (reader) => reader.list(page, { ...this.#visit.reading, later }));
    if (listing.remark) this.#visit.leaveOut(listing.remark);
    return listing;
  }
}
