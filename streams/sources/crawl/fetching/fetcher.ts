import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type { Source } from '../../../../topics/source.ts';
import { Disallowed, Hiccup, Trouble } from '../trouble.ts';
import { isLoopback, shown } from './addresses.ts';
import { Pace } from './pace.ts';
import type { Page, Validators } from './page.ts';
import { troubleWith } from './statuses.ts';
import { type Asking, isOwnHost, Transport, USER_AGENT } from './transport.ts';
import type { Turns } from './turns.ts';

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}
// The package's own types do not describe its CommonJS export.
const parseRobots: (url: string, text: string) => Robots = createRequire(import.meta.url)('robots-parser');

const DEFAULT_DELAY_SECONDS = 1;
const ROBOTS_LIFETIME = 3_600_000;
const ATTEMPTS = 3;
const MOST_REDIRECTS = 8;
const MOST_HOSTS = 5000;
const redirects = new Set([301, 302, 303, 307, 308]);

interface Host {
  readonly pace: Pace;
  /** By protocol, as robots.txt is. */
  readonly robots: Map<string, { rules: Promise<Robots>; expiresAt: number }>;
}

function unlessRefused(page: Page): Page {
  const trouble = troubleWith(page);
  if (trouble) throw trouble;
  return page;
}

/** Fetches pages with good manners. Whatever goes wrong is thrown as a `Trouble`. */
export class Fetcher {
  readonly #hosts = new LRUCache<string, Host>({
    max: MOST_HOSTS,
    memoMethod: (name) => ({ pace: new Pace(name, this.#turns), robots: new Map() }),
  });
  readonly #closing = new AbortController();
  readonly #transport = new Transport(this.#closing.signal);
  readonly #turns: Turns | undefined;

  constructor(turns?: Turns) {
    this.#turns = turns;
  }

  /** With validators, the answer may have status 304 and no body. */
  get(source: Source, url: string, validators: Validators = {}): Promise<Page> {
    return this.ask(source, url, { headers: validators });
  }

  /** A body and an authorisation go to the first address alone. */
  async ask(source: Source, url: string, asking: Asking): Promise<Page> {
    const { authorization, ...headers } = asking.headers ?? {};
    return unlessRefused(
      await this.#follow(url, (hop, isFirst) => this.#obey(source, hop, isFirst ? asking : { headers })),
    );
  }

  /** One attempt at one address. A redirect is the answer, and is not followed. */
  async hop(source: Source, url: URL): Promise<Page> {
    return unlessRefused(await this.#obey(source, url, {}, 1));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#transport.close();
  }

  /** Follows redirects itself, so that every hop meets the same rules as the first. */
  async #follow(start: string, get: (url: URL, isFirst: boolean) => Promise<Page>): Promise<Page> {
    let url = start;
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const page = await get(new URL(url), hops === 0);
      if (!redirects.has(page.status)) return page;
      const next = page.link(page.location);
      if (!next) throw new Trouble('failing', `${shown(url)} redirects to something that is not a web page.`);
      url = next;
    }
    throw new Trouble('failing', `${shown(start)} redirects more than ${MOST_REDIRECTS} times.`);
  }

  async #obey(source: Source, url: URL, asking: Asking, attempts = ATTEMPTS): Promise<Page> {
    const exempt = !source.obeyRobots && isOwnHost(source, url);
    const robots = exempt ? undefined : await this.#robots(source, url);
    if (robots?.isDisallowed(url.href, USER_AGENT)) {
      throw new Disallowed('blocked', `robots.txt does not allow ${shown(url)}.`);
    }
    return this.#persist(source, url, asking, robots?.getCrawlDelay(USER_AGENT) ?? 0, attempts);
  }

  async #persist(source: Source, url: URL, asking: Asking, crawlDelay: number, attempts: number): Promise<Page> {
    const { pace } = this.#hosts.memo(url.host);
    const usual = isLoopback(url) ? 0 : DEFAULT_DELAY_SECONDS;
    const chosen = isOwnHost(source, url) ? (source.delaySeconds ?? usual) : usual;
    const delay = Math.max(chosen, crawlDelay) * 1000;
    for (let attempt = 1; ; attempt++) {
      await pace.turn(delay, this.#closing.signal);
      try {
        const page = await this.#transport.get(source, url, asking);
        const trouble = troubleWith(page);
        if (trouble instanceof Hiccup) throw trouble;
        return page;
      } catch (error) {
        if (!(error instanceof Hiccup)) throw error;
        pace.pause(Math.max(error.problem.waitMilliseconds, Math.min(delay, 1000) * 2 ** attempt), error);
        if (attempt === attempts) throw error;
      }
    }
  }

  /** As RFC 9309 has it: a robots.txt that is absent allows everything, and one that is unreachable nothing. */
  #robots(source: Source, url: URL): Promise<Robots> {
    const { robots } = this.#hosts.memo(url.host);
    const cached = robots.get(url.protocol);
    if (cached && cached.expiresAt > performance.now()) return cached.rules;
    const address = new URL('/robots.txt', url).href;
    const rules = this.#follow(address, (hop) => this.#persist(source, hop, {}, 0, ATTEMPTS)).then(
      (page) => parseRobots(address, page.status === 200 ? page.text : ''),
      (error: unknown) => {
        robots.delete(url.protocol);
        throw error;
      },
    );
    robots.set(url.protocol, { rules, expiresAt: performance.now() + ROBOTS_LIFETIME });
    return rules;
  }
}
