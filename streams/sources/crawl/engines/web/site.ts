import type { Engine } from '../engine.ts';
import { isWall } from '../walls.ts';
import { article, articleAt, readArticle } from './article.ts';
import { isFrontPage, isHeadline, linksOn, ownLinks } from './links.ts';
import { pageId } from './normal-url.ts';
import { isPageOf, sequelOf } from './sequel.ts';

/** Many a front page has a form for signing in, and a wall has little else. */
const HEADLINES_BESIDE_A_WALL = 5;

/** Any site, read by following its links. */
export const site: Engine = {
  recognise(page, reading) {
    const links = ownLinks(page);
    const headlines = links.filter(([, label]) => isHeadline(label));
    const leadsOn = isWall(page) ? headlines.length >= HEADLINES_BESIDE_A_WALL : links.length > 0;
    return leadsOn || readArticle(page, reading) ? page.url : null;
  },

  /** Read alone, a page that is no article gives its headlines. */
  list(page, reading) {
    if (readArticle(page, reading)) return article.list(page, reading);
    const entries = ownLinks(page)
      .filter(([, title]) => isHeadline(title))
      .map(([url, title]) => ({ post: { id: pageId(url), url, title, text: '' }, url, stamp: '', activeAt: null }));
    return { entries, next: null };
  },

  explore(page, reading) {
    const found = isFrontPage(page) ? null : readArticle(page, reading);
    const sequel = found ? sequelOf(page) : undefined;
    const links = [...linksOn(page)]
      .filter(([url]) => !(sequel && isPageOf(url, page.url)))
      .sort(([, a], [, b]) => Number(isHeadline(b)) - Number(isHeadline(a)));
    return { article: found, sequel, links: links.map(([url]) => url) };
  },

  thread: articleAt,
};
