import { engines } from '../engines/engines.ts';
import { unreadable } from '../engines/walls.ts';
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
