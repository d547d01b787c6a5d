import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Request, Route, Page as Tab } from 'playwright-core';
import type { Source } from '../../../../topics/source.ts';
import { Hiccup, Trouble } from '../trouble.ts';
import { shown } from './addresses.ts';
import type { Fetcher } from './fetcher.ts';
import { Page } from './page.ts';
import { isOwnHost, MOST_MEGABYTES, USER_AGENT } from './transport.ts';

const MOST_REQUESTS = 100;
const MOST_FETCHED = 64 * 2 ** 20;
/** A page is taken once it has asked for nothing, and its words have not changed, for this long. */
const QUIET = 700;
/** Its requests wait their turn at each host, so a page has longer than one response does. */
const TIMEOUTS_A_PAGE = 3;
const GRACE = 3000;

const wanted = new Set(['script', 'xhr', 'fetch']);
const passedOn = /^(accept|content-type|authorization|x-[\w-]+)$/;

/** One page being run. Each request that it makes is the fetcher's, and meets the same rules as any other. */
export class Rendering {
  readonly #fetcher: Pick<Fetcher, 'ask'>;
  #source: Source;
  #page: Page;
  #unserved: Page | undefined;
  #requests = 0;
  #pending = 0;
  #fetched = 0;
  /** What the page's own host failed to give it. */
  #trouble: Trouble | undefined;

  constructor(fetcher: Pick<Fetcher, 'ask'>, source: Source, page: Page) {
    this.#fetcher = fetcher;
    this.#source = source;
    this.#page = this.#unserved = page;
  }

  /** The page as its scripts leave it. It ends at the time limit even if they never do, when the browser is closed. */
  async run(browser: Browser): Promise<Page> {
    const seconds = this.#source.timeoutSeconds * TIMEOUTS_A_PAGE;
    const limit = setTimeout(() => void browser.close(), seconds * 1000 + GRACE);
    let html: string;
    try {
      const context = await browser.newContext({
        userAgent: USER_AGENT,
        locale: 'zh-CN',
        timezoneId: this.#source.zone,
        serviceWorkers: 'block',
        acceptDownloads: false,
      });
      const tab = await context.newPage();
      // A route fails once its page has moved on or closed.
      await context.route('**', (route) => this.#answer(route, tab).catch(() => null));
      await tab.goto(this.#page.url, { waitUntil: 'commit' });
      await this.#settle(tab, performance.now() + seconds * 1000);
      html = await tab.content();
    } catch {
      throw new Trouble(
        'failing',
        `${shown(this.#page.url)} crashed the browser, or did not finish in ${seconds} seconds.`,
      );
    } finally {
      clearTimeout(limit);
    }
    // What a page shows without its data would pass for an edit or a deletion.
    if (this.#trouble) throw this.#trouble;
    const bytes = Buffer.from(html);
    if (bytes.length > MOST_MEGABYTES * 2 ** 20)
      throw new Trouble('failing', `${shown(this.#page.url)} grew larger than ${MOST_MEGABYTES} MB.`);
    return new Page(this.#page.url, 200, new Headers({ 'content-type': 'text/html; charset=utf-8' }), bytes);
  }

  async #settle(tab: Tab, deadline: number): Promise<void> {
    for (let before = ''; performance.now() < deadline;) {
      await sleep(QUIET);
      // It fails between one document and the next.
      const size = await tab.evaluate('document.body?.textContent.length').catch(() => null);
      const state = JSON.stringify([size, this.#requests, this.#pending]);
      if (tab.isClosed() || (size !== null && state === before && this.#pending === 0)) return;
      before = state;
    }
  }

  async #answer(route: Route, tab: Tab): Promise<void> {
    const request = route.request();
    const type = request.resourceType();
    // Some pages wait for their styles, and none needs them in order to have words.
    if (type === 'stylesheet') return route.fulfill({ contentType: 'text/css', body: '' });
    const isDocument = request.isNavigationRequest() && request.frame() === tab.mainFrame();
    const isAllowed = (isDocument || wanted.has(type)) && /^(GET|POST)$/.test(request.method());
    if (!isAllowed || this.#requests >= MOST_REQUESTS || this.#fetched > MOST_FETCHED) return route.abort('aborted');
    this.#requests++;
    this.#pending++;
    try {
      const answer = await (isDocument ? this.#navigate(request) : this.#fetch(request));
      const contentType = isDocument ? 'text/html; charset=utf-8' : (answer.headers.get('content-type') ?? undefined);
      await route.fulfill({ status: answer.status, contentType, body: isDocument ? answer.text : answer.bytes });
    } catch (error) {
      const isOwn = new URL(request.url()).host === new URL(this.#page.url).host;
      const mayPass = error instanceof Hiccup || (error instanceof Trouble && error.problem.waitMilliseconds > 0);
      if (isOwn && mayPass) this.#trouble ??= error;
      await route.abort('aborted');
    } finally {
      this.#pending--;
    }
  }

  async #navigate(request: Request): Promise<Page> {
    const first = this.#unserved;
    this.#unserved = undefined;
    this.#page = first ?? (await this.#fetch(request));
    // A stranger's page must not read the operator's host, which may be private and gets their cookie.
    if (!isOwnHost(this.#source, new URL(this.#page.url))) this.#source = { ...this.#source, found: true };
    return this.#page;
  }

  async #fetch(request: Request): Promise<Page> {
    const headers = Object.fromEntries(Object.entries(request.headers()).filter(([name]) => passedOn.test(name)));
    const body = request.method() === 'POST' ? (request.postDataBuffer() ?? Buffer.alloc(0)) : undefined;
    const answer = await this.#fetcher.ask(this.#source, request.url(), { headers, body });
    this.#fetched += answer.bytes.length;
    return answer;
  }
}
