import { LRUCache } from 'lru-cache';
import { cleanAddress, isShort } from '../../../processors/links/addresses.ts';
import { type LinkRanking, links, type Resolution } from '../../../topics/links.ts';
import type { Output } from '../../../topics/topic.ts';
import { logger } from '../../logger.ts';
import type { Settings } from '../../settings/settings.ts';
import { refusePrivate, shown } from '../crawl/fetching/addresses.ts';
import { Fetcher } from '../crawl/fetching/fetcher.ts';
import type { Page } from '../crawl/fetching/page.ts';
import type { Turns } from '../crawl/fetching/turns.ts';
import { Hiccup, Trouble } from '../crawl/trouble.ts';
import { foundSource } from './found-source.ts';

const MOST_HOPS = 5;
const TIMEOUT_SECONDS = 10;
const MOST_AT_ONCE = 100;
const REMEMBERED_ANSWERS = 1000;
const refresh = /^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

/** Where a page sends a browser on to. */
function onwardFrom(page: Page): string | null {
  const written = page.location || refresh.exec(page.$('meta[http-equiv="refresh" i]').attr('content') ?? '')?.[1];
  return written ? cleanAddress(written, page.url) : null;
}

/** Finds where short links lead. It keeps nothing that matters: a link stays in the ranking until it is answered. */
export class Resolver {
  readonly #settings: Settings;
  readonly #append: (outputs: Output[]) => Promise<void>;
  readonly #fetcher: Fetcher;
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #answeredAt = new LRUCache<string, number>({ max: REMEMBERED_ANSWERS });
  #closed = false;

  constructor(settings: Settings, append: (outputs: Output[]) => Promise<void>, turns?: Turns) {
    this.#fetcher = new Fetcher(turns);
    this.#settings = settings;
    this.#append = append;
  }

  /** Returns at once. What there is no room for comes again in a later ranking. */
  enqueue({ unresolved, time }: Pick<LinkRanking, 'unresolved' | 'time'>): void {
    for (const url of unresolved) {
      if (this.#closed || this.#underWay.size >= MOST_AT_ONCE) return;
      // A ranking from before the answer cannot know of it.
      if (this.#underWay.has(url) || time <= (this.#answeredAt.get(url) ?? 0)) continue;
      const answer = this.#answer(url).finally(() => this.#underWay.delete(url));
      this.#underWay.set(url, answer);
    }
  }

  /** Resolves when all that it was given is answered in the log. */
  async idle(): Promise<void> {
    await Promise.all(this.#underWay.values());
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#fetcher.close();
    await this.idle();
  }

  async #answer(url: string): Promise<void> {
    try {
      await this.#append([links.put({ kind: 'resolution', url, ...(await this.#resolve(url)) })]);
      this.#answeredAt.set(url, Date.now());
    } catch (error) {
      if (!this.#closed) logger.warn({ err: error }, 'A short link went unanswered, and will be tried again');
    }
  }

  async #resolve(url: string): Promise<Omit<Resolution, 'kind' | 'url'>> {
    try {
      return { target: await this.#follow(url), problem: null, passing: false };
    } catch (error) {
      if (this.#closed) throw error;
      const { message } = error as Error;
      if (!(error instanceof Trouble)) {
        return { target: null, problem: `${shown(url)} cannot be read: ${message}.`, passing: false };
      }
      return { target: null, problem: message, passing: error instanceof Hiccup || error.problem.waitMilliseconds > 0 };
    }
  }

  /** It stops short of the page itself, which may send a stranger on to a sign-in form that all its pages share. */
  async #follow(start: string): Promise<string> {
    const visited = new Set<string>();
    let url = start;
    while (isShort(url, this.#settings.links.shorteners)) {
      if (visited.has(url)) throw new Trouble('failing', `${shown(start)} redirects in a loop.`);
      if (visited.size === MOST_HOPS) {
        throw new Trouble('failing', `${shown(start)} redirects more than ${MOST_HOPS} times.`);
      }
      visited.add(url);
      const address = new URL(url);
      const shortener = foundSource({ url: address.origin, timeoutSeconds: TIMEOUT_SECONDS }, this.#settings);
      const onward = onwardFrom(await this.#fetcher.hop(shortener, address));
      if (!onward) throw new Trouble('changed', `${shown(url)} does not redirect to a web page.`);
      url = onward;
    }
    await refusePrivate(new URL(url), false);
    return url;
  }
}
