import { execFileSync } from 'node:child_process';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export interface Browser extends AsyncDisposable {
  /** A page with cookies of its own: in English at 1080p, unless the options say otherwise. */
  open(url: string, options?: BrowserContextOptions): Promise<Page>;
  /** Uncaught errors and breaches of the content security policy, on any page so far. */
  readonly faults: string[];
}

/** Starts the Chromium that `CHROMIUM` names, or else the one on the path. It reaches only what a test opens. */
export async function startBrowser(): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
  const faults: string[] = [];
  return {
    faults,
    async open(url, options) {
      const page = await browser.newPage({ locale: 'en-GB', viewport: { width: 1920, height: 1080 }, ...options });
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (entry) => {
        if (entry.text().includes('Content Security Policy')) faults.push(entry.text());
      });
      await page.goto(url);
      return page;
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
