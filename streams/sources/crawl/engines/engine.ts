import type { Source } from '../../../../topics/source.ts';
import type { Draft } from '../../draft.ts';
import type { Vantage } from '../../times.ts';
import type { Page } from '../fetching/page.ts';
import type { Trouble } from '../trouble.ts';

/**
 * Reads one kind of site. An engine fetches nothing and keeps nothing: the spiders decide what to ask for.
 * It throws `Missing` for a page that says its subject is gone, and another `Trouble` for one that it cannot read.
 */
export interface Engine {
  /** If the page is of this kind, the address of its newest list page, which may be the page's own. */
  recognise(page: Page, reading: Reading): string | null;
  /** For a page that is read alone and is only a shell, the address of the data that it shows. */
  dataAddress?(page: Page): string | null;
  /** The address of one thread reads as a list with one entry, and `single` set. */
  list(page: Page, reading: Reading): Listing;
  /** Not needed if every entry is `whole`. */
  thread?(page: Page, entry: Entry, reading: Reading): ThreadPage;
  /** Reads the page that `Comments.next` named. */
  comments?(page: Page, parent: Writing, reading: Reading): Comments;
  /** Reads the page that `ThreadPage.firstComments` named. The result is keyed by the floors' ids. */
  firstComments?(page: Page, floors: Writing[], reading: Reading): Map<string, Comments>;
  /** Has the site spider follow links from page to page, where there is no list to go down. */
  explore?(page: Page, reading: Reading): Explored;
  /** What an answer with an error status means, if its body is this kind of site's. Every engine is asked. */
  explain?(page: Page): Trouble | null;
}

export interface Reading extends Vantage {
  readonly source: Source;
  /** Set on a thread's pages after the first, and on a list that is asked for again because it was empty. */
  readonly later?: boolean;
}

/** A message as a page shows it. Its id is stable and unique within the source. `parent` defaults to what it is under. */
export type Writing = Pick<Draft, 'id' | 'text'> & Partial<Omit<Draft, 'source' | 'level' | 'thread'>>;

export interface Listing {
  /** Newest first, whichever way the site prints them. */
  readonly entries: Entry[];
  /** The page with the next older entries. */
  readonly next: string | null;
  /** The page itself says that it has no entries, though `next` may. Otherwise, finding none means that the site has changed. */
  readonly empty?: boolean;
  readonly single?: boolean;
  /** What had to be left out, as a sentence for the source's health. */
  readonly remark?: string;
}

/** Plain JSON, which is handed back whenever the thread is read. */
export interface Entry {
  /** What the list shows of the post. Its id is the thread's, and `comments` is the number of replies claimed. */
  readonly post: Writing;
  /** The thread's first page. */
  readonly url: string;
  /** Changes when there is something to collect, and not otherwise: no view count, no "3 minutes ago". */
  readonly stamp: string;
  /** The time that the list is ordered by. */
  readonly activeAt: number | null;
  /** It is out of that order. */
  readonly pinned?: boolean;
  /** `post` is all there is, as in a feed, so nothing is fetched. */
  readonly whole?: boolean;
  /** `post` sums up the page at `url`, and is kept if that page cannot be read. */
  readonly summary?: boolean;
  /** Anyone could have chosen `url`, so it is fetched as a source that is `found` would be. */
  readonly found?: boolean;
}

export interface ThreadPage {
  /** Oldest first. The one with the thread's id is the post. Others are replies, or comments if they answer a floor. */
  readonly floors: Floor[];
  readonly next: string | null;
  /** Where the text of its only floor goes on, as an article's may. */
  readonly sequel?: string;
  /** What any page of the thread says of the post, such as its counts. */
  readonly about?: Partial<Writing>;
  /** How many floors the site shows as hidden by a moderator. */
  readonly withheld?: number;
  /** One page with the first comments of all these floors, which saves asking for each floor's. */
  readonly firstComments?: string;
  /** Where pages run from new to old: the address of whatever is written after this one, for the next crawl. */
  readonly newer?: string;
  /** What had to be left out, as a sentence for the source's health. */
  readonly remark?: string;
}

export interface Explored {
  /** Null for a page that only leads to others. */
  readonly article: Writing | null;
  /** Where the article goes on. */
  readonly sequel?: string;
  /** The most promising first. */
  readonly links: string[];
}

export interface Floor {
  readonly message: Writing;
  readonly comments?: Comments;
}

export interface Comments {
  readonly items: Writing[];
  readonly next: string | null;
}
