import { engines } from '../engines/engines.ts';
import { unreadable } from '../engines/walls.ts';
import { isFrontPage } from '../engines/web/links.ts';
import type { Page } from '../fetching/page.ts';
import { read, type Visit } from './visit.ts';

export interface Detected {
  readonly engine: string;
  /** The newest list page. */
  readonly url: string;
}

/** Works out from a source's page what kind of site it is. */
export function detect(visit: Visit, page: Page): Detected {
  const chosen = visit.source.engine;
  for (const engine of chosen ? [chosen] : Object.keys(engines)) {
    const url = read(engine, (candidate) => candidate.recognise(page, visit.reading));
    if (url) return { engine, url };
  }
  if (chosen) return { engine: chosen, url: page.url };
  throw unreadable(page, 'a forum, a feed, an article or links to follow');
}

/** Whether what seemed an article was a notice, such as of maintenance, in place of a forum, a feed or a site. */
export function wasMistaken(visit: Visit, before: Detected, page: Page): boolean {
  if (before.engine !== 'article' || page.status === 304 || page.url !== before.url) return false;
  const { engine } = detect(visit, page);
  // The page of a deleted article has links too, and must not set off a crawl of its site.
  return engine === 'site' ? isFrontPage(page) : engine !== 'article';
}
