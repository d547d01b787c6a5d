import type { Problem } from '../../../../topics/crawl-reports.ts';
import type { Writing } from '../engines/engine.ts';
import { unreadable } from '../engines/walls.ts';
import { isOnSite } from '../engines/web/links.ts';
import { pageId } from '../engines/web/normal-url.ts';
import { shown } from '../fetching/addresses.ts';
import type { Page } from '../fetching/page.ts';
import { Disallowed, Missing, Trouble } from '../trouble.ts';
import type { Detected } from './detect.ts';
import { Frontier, type Lead, type SavedFrontier } from './frontier.ts';
import { joinPages } from './join-pages.ts';
import { read, type Visit } from './visit.ts';

/** How far a visit to a source's own page has come. */
export interface Progress {
  readonly cursor: object | null;
  readonly more: boolean;
  readonly activeAt: number | null;
}

/** One pass from the seeds, which may take many visits. */
interface Round {
  readonly beganAt: number;
  pagesLeft: number;
  /** Of pages beyond the seeds. */
  successes: number;
  failures: number;
  failuresInARow: number;
  /** The latest failure. */
  problem?: Problem;
}

export interface SiteCursor extends Detected {
  readonly frontier: SavedFrontier;
  readonly round: Round | null;
  readonly anyArticle: boolean;
}

const DEFAULT_DEPTH = 2;
/** Seeds are read at every poll, and the other pages that list articles this much less often. */
const POLLS_BETWEEN_READINGS = 10;
const MOST_TRIES = 5;
const FAILURES_TO_STOP = 10;

/** Reads a site's articles by following its links, within a depth and a budget of pages for each round. */
export class SiteSpider {
  readonly #visit: Visit;
  readonly #site: Detected;
  readonly #frontier: Frontier;
  readonly #round: Round;
  #anyArticle: boolean;
  #state: 'reading' | 'ended' | 'barren' = 'reading';
  #activeAt: number | null = null;

  constructor(visit: Visit, { engine, url, frontier, round, anyArticle = false }: Detected & Partial<SiteCursor>) {
    const { source, reading } = visit;
    this.#visit = visit;
    this.#site = { engine, url };
    this.#frontier = new Frontier(source.order, frontier);
    this.#anyArticle = anyArticle;
    this.#round = round ?? {
      beganAt: reading.now,
      pagesLeft: source.pages,
      successes: 0,
      failures: 0,
      failuresInARow: 0,
    };
    if (!round) this.#frontier.offer([url, ...source.seeds], 0, !frontier);
  }

  get progress(): Progress {
    const more = this.#state === 'reading';
    const round = more ? this.#round : null;
    const cursor: SiteCursor = { ...this.#site, frontier: this.#frontier.saved, round, anyArticle: this.#anyArticle };
    // What seemed a site may have been a forum's notice, so the next poll looks afresh.
    return { cursor: this.#state === 'barren' ? null : cursor, more, activeAt: this.#activeAt };
  }

  /** `first` is the source's own page, if it has just been fetched. */
  async crawl(first?: Page): Promise<void> {
    const visit = this.#visit;
    const { source } = visit;
    const round = this.#round;
    const rest = source.once === null ? POLLS_BETWEEN_READINGS * source.everySeconds * 1000 : 0;
    for (let page = first; round.pagesLeft > 0; page = undefined) {
      const lead = this.#frontier.next(round.beganAt - rest);
      if (!lead) break;
      if (visit.spent && !page) return;
      const before = visit.requests - Number(page !== undefined);
      await this.#try(lead, page);
      round.pagesLeft -= visit.requests - before;
    }

    const unfinished = this.#frontier.endRound();
    this.#state = this.#anyArticle || unfinished ? 'ended' : 'barren';
    const { problem, failures, successes } = round;
    if (problem && (failures > successes || !this.#anyArticle)) throw new Trouble(problem.state, problem.reason);
    if (!this.#anyArticle) {
      const mend = 'Check "depth" and "pages", and set "render: true" if it needs JavaScript.';
      throw new Trouble('changed', `No article was found from ${shown(source.url)}. ${mend}`);
    }
    if (problem) visit.leaveOut(`Not every page could be read: ${problem.reason}`);
    else if (unfinished) visit.leaveOut(`The budget of ${source.pages} pages is spent. The next round reads on.`);
  }

  /** One page's trouble stops the round only if it is the whole site's. The round resumes after a backoff. */
  async #try(lead: Lead, fetched?: Page): Promise<void> {
    const round = this.#round;
    try {
      await this.#take(lead, fetched ?? (await this.#visit.get(lead.url)));
      round.failuresInARow = 0;
      if (lead.depth > 0) round.successes++;
    } catch (error) {
      if (!(error instanceof Trouble) || lead.url === this.#site.url) throw error;
      this.#fail(lead, error);
    }
  }

  /** Even a missing page is tried again, because a site may link to an article before all its servers have it. */
  #fail(lead: Lead, trouble: Trouble): void {
    const frontier = this.#frontier;
    const round = this.#round;
    const isAbsent = lead.depth > 0 && (trouble instanceof Missing || trouble instanceof Disallowed);
    const mustWait = trouble.problem.waitMilliseconds > 0;
    // Giving up on a section would lose every later article in it.
    const isSection = !isAbsent && frontier.hasRead(lead.url);
    const failures = (lead.failures ?? 0) + Number(!mustWait);
    if (failures >= MOST_TRIES && !isSection) frontier.done(lead.url, 0);
    else frontier.postpone({ ...lead, failures, triedAt: this.#visit.reading.now });
    if (isAbsent) return;
    round.problem = trouble.problem;
    // A page that failed before says nothing new about the site.
    if (isSection || !lead.failures) {
      round.failures++;
      round.failuresInARow++;
    }
    if (mustWait || round.failuresInARow >= FAILURES_TO_STOP) throw trouble;
  }

  async #take(lead: Lead, page: Page): Promise<void> {
    const frontier = this.#frontier;
    const { source, reading } = this.#visit;
    const { url, depth, backfill } = lead;
    const isSeed = depth === 0;
    const isElsewhere = !isSeed && pageId(page.url) !== pageId(url);
    if (isElsewhere && (!this.#holds(page.url) || frontier.hasRead(page.url, depth))) return frontier.done(url, depth);

    const { article, sequel, links } = read(this.#site.engine, (reader) => reader.explore?.(page, reading));
    const onward = links.filter((link) => this.#holds(link));
    if (isSeed && !article && onward.length === 0) throw unreadable(page, 'an article or links to follow');
    if (article && !frontier.hasRead(page.url)) {
      this.#pass(sequel ? await joinPages(this.#visit, article, page.url, sequel) : article, page.url, backfill);
    }
    frontier.done(url, depth);
    frontier.done(page.url, depth);
    if (depth >= (source.depth ?? DEFAULT_DEPTH)) return;
    const again = { url: page.url, depth };
    if (!frontier.offer(onward, depth + 1, backfill)) frontier.postpone({ ...again, backfill, triedAt: 0 });
    else if (!article && !isSeed && onward.length > 0)
      frontier.postpone({ ...again, backfill: false, triedAt: reading.now });
  }

  /** An article is also listed, so that revisits find its edits and its deletion. */
  #pass(article: Writing, url: string, backfill: boolean): void {
    const visit = this.#visit;
    const { id, time = null } = article;
    const activeAt = time ?? visit.reading.now;
    this.#anyArticle = true;
    if (activeAt < (visit.source.since ?? 0)) return;
    this.#activeAt = Math.max(this.#activeAt ?? 0, activeAt);
    visit.sight(article, 'post', null, backfill);
    const entry = { post: { id, url: article.url, text: '' }, url, stamp: '', activeAt: time };
    visit.list(this.#site.engine, entry, backfill, true);
  }

  #holds(url: string): boolean {
    const { source } = this.#visit;
    return [source.url, this.#site.url, ...source.seeds].some((seed) => isOnSite(url, seed));
  }
}
