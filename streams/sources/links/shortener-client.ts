import { createRequire } from 'node:module';
import type { Source } from '../../../topics/source.ts';
import type { Settings } from '../../settings/settings.ts';
import { isLoopback, shown } from '../crawl/fetching/addresses.ts';
import { Fetcher } from '../crawl/fetching/fetcher.ts';
import { Pace } from '../crawl/fetching/pace.ts';
import type { Page } from '../crawl/fetching/page.ts';
import { troubleWith } from '../crawl/fetching/statuses.ts';
import { Transport, USER_AGENT } from '../crawl/fetching/transport.ts';
import { Disallowed, Hiccup, Trouble } from '../crawl/trouble.ts';
import { foundSource } from './found-source.ts';

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}
const parseRobots: (url: string, text: string) => Robots = createRequire(import.meta.url)('robots-parser');

const DELAY_MS = 1000;
const ROBOTS_LIFETIME = 3_600_000;

/** Asks a shortener about one link, with the crawler's manners. Unlike the crawler, it follows no redirect. */
export class ShortenerClient {
  readonly #settings: Settings;
  readonly #closing = new AbortController();
  readonly #transport = new Transport(this.#closing.signal);
  readonly #fetcher = new Fetcher();
  readonly #paces = new Map<string, Pace>();
  readonly #robots = new Map<string, { rules: Promise<Robots>; expiresAt: number }>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async get(url: URL): Promise<Page> {
    const source = foundSource({ url: url.origin, timeoutSeconds: 10 }, this.#settings);
    const robots = await this.#robotsOf(source);
    if (robots.isDisallowed(url.href, USER_AGENT)) {
      throw new Disallowed('blocked', `robots.txt does not allow ${shown(url)}.`);
    }
    const pace = this.#paces.getOrInsertComputed(url.host, () => new Pace());
    const delay = Math.max(isLoopback(url) ? 0 : DELAY_MS, 1000 * (robots.getCrawlDelay(USER_AGENT) ?? 0));
    await pace.turn(delay, this.#closing.signal);
    const page = await this.#transport.get(source, url, {});
    const trouble = troubleWith(page);
    if (trouble instanceof Hiccup) pace.pause(Math.max(trouble.problem.waitMilliseconds, 5 * delay), trouble);
    if (trouble) throw trouble;
    return page;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#transport.close(), this.#fetcher.close()]);
  }

  #robotsOf(source: Source): Promise<Robots> {
    const address = new URL('/robots.txt', source.url).href;
    const cached = this.#robots.get(address);
    if (cached && cached.expiresAt > performance.now()) return cached.rules;
    const rules = this.#fetcher.get(source, address).then(
      (page) => parseRobots(address, page.text),
      (error: unknown) => {
        const refused = error instanceof Trouble && !(error instanceof Hiccup) && !error.problem.waitMilliseconds;
        if (refused) return parseRobots(address, error instanceof Disallowed ? 'User-agent: *\nDisallow: /' : '');
        this.#robots.delete(address);
        throw error;
      },
    );
    this.#robots.set(address, { rules, expiresAt: performance.now() + ROBOTS_LIFETIME });
    return rules;
  }
}
