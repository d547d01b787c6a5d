import type { Source } from '../../../../topics/source.ts';
import { pageId } from '../engines/web/normal-url.ts';
import { ReadPages, type SavedPages } from './read-pages.ts';

/** A page to read. */
export interface Lead {
  readonly url: string;
  /** How many links it is from a seed. */
  readonly depth: number;
  /** Whether it was there when the site was first read. */
  readonly backfill: boolean;
  /** When it was last tried, if it has been. 0 if it has more links than there was room for. */
  readonly triedAt?: number;
  readonly failures?: number;
}

export interface SavedFrontier {
  readonly read: SavedPages;
  readonly queue: Lead[];
  readonly later: Lead[];
}

/** In characters of JSON, roughly, for each of the two lists. They travel in every request, which Kafka holds to 1 MB. */
const MOST_SAVED = 150_000;

const sizeOf = ({ url }: Lead): number => url.length + 60;

type Leads = Map<string, Lead>;

/** What a crawl of a site has read, and what it reads next. */
export class Frontier {
  readonly #order: Source['order'];
  readonly #read: ReadPages;
  #queue: Leads;
  /** For when the queue is empty, in turn: pages that list others, those that failed, and what a round left over. */
  readonly #later: Leads;

  constructor(order: Source['order'], saved?: SavedFrontier) {
    const byId = (leads: Lead[] = []): Leads => new Map(leads.map((lead) => [pageId(lead.url), lead]));
    this.#order = order;
    this.#read = new ReadPages(saved?.read);
    this.#queue = byId(saved?.queue);
    this.#later = byId(saved?.later);
  }

  /** Queues seeds, at depth 0, in every round, and other pages if they are new. False if some found no room. */
  offer(urls: string[], depth: number, backfill: boolean): boolean {
    const fresh: Leads = new Map();
    let room = this.#queue.values().reduce((left, lead) => left - sizeOf(lead), MOST_SAVED);
    for (const url of urls) {
      const id = pageId(url);
      const held = fresh.get(id) ?? this.#queue.get(id) ?? this.#later.get(id);
      // A page that was met deep down may be met again nearer a seed, where more of its links count.
      if (depth > 0 && (held ? depth >= held.depth : this.#read.has(url, depth))) continue;
      const lead = { url, depth, backfill };
      room -= sizeOf(lead);
      if (room < 0) break;
      this.#drop(id);
      fresh.set(id, lead);
    }
    const [first, second] = this.#order === 'depth' ? [fresh, this.#queue] : [this.#queue, fresh];
    this.#queue = new Map([...first, ...second]);
    return room >= 0;
  }

  /** It stays until it is `done`. Of the pages tried before, only those tried before `due` are offered. */
  next(due: number): Lead | undefined {
    return this.#queue.values().next().value ?? this.#later.values().find(({ triedAt = 0 }) => triedAt < due);
  }

  hasRead(url: string, depth?: number): boolean {
    return this.#read.has(url, depth);
  }

  done(url: string, depth: number): void {
    this.#drop(pageId(url));
    this.#read.add(url, depth);
  }

  postpone(lead: Lead): void {
    this.#drop(pageId(lead.url));
    this.#later.set(pageId(lead.url), lead);
  }

  /** Returns whether the round leaves any page unread. */
  endRound(): boolean {
    for (const lead of this.#queue.values()) this.postpone(lead);
    return this.#later.values().some(({ triedAt }) => !triedAt);
  }

  get saved(): SavedFrontier {
    return { read: this.#read.saved, queue: [...this.#queue.values()], later: fitting(this.#later) };
  }

  #drop(id: string): void {
    this.#queue.delete(id);
    this.#later.delete(id);
  }
}

/** Untried pages are cut off first: they are not marked as read, so they are found again with the page that lists them. */
function fitting(leads: Leads): Lead[] {
  const all = [...leads.values()];
  const rank = ({ triedAt }: Lead) => Number(triedAt === undefined);
  let size = 0;
  const kept = new Set(
    all.toSorted((a, b) => rank(a) - rank(b)).filter((lead) => (size += sizeOf(lead)) <= MOST_SAVED),
  );
  return all.filter((lead) => kept.has(lead));
}
