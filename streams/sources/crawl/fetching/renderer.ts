import type { Browser } from 'playwright-core';
import type { Source } from '../../../../topics/source.ts';
import { isFeed } from '../engines/web/feed-items.ts';
import { launchChromium } from './chromium.ts';
import type { Fetcher } from './fetcher.ts';
import type { Page, Validators } from './page.ts';
import { Rendering } from './rendering.ts';

/** A fetcher that also runs the scripts of sources that ask for it, one page at a time and each in a new browser. */
export class Renderer {
  readonly #fetcher: Fetcher;
  readonly #closing = new AbortController();
  readonly #chromium: string | undefined;
  #browser: Browser | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(fetcher: Fetcher, chromium: string | undefined) {
    this.#fetcher = fetcher;
    this.#chromium = chromium;
  }

  async get(source: Source, url: string, validators?: Validators): Promise<Page> {
    if (!source.render) return this.#fetcher.get(source, url, validators);
    // With no validators, because a page stays the same while the data that it loads changes.
    const page = await this.#fetcher.get(source, url);
    if (!page.isHtml || isFeed(page) || !/<script/i.test(page.text)) return page;
    const rendered = this.#turn.then(() => this.#render(source, page));
    this.#turn = rendered.catch(() => null);
    return rendered;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#fetcher.close(), this.#browser?.close()]);
    await this.#turn;
  }

  async #render(source: Source, page: Page): Promise<Page> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    await using browser = await launchChromium(this.#chromium);
    this.#browser = browser;
    signal.throwIfAborted();
    // Being closed is no trouble of the source's.
    return await new Rendering(this.#fetcher, source, page).run(browser).finally(() => signal.throwIfAborted());
  }
}
