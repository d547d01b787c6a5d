import type { Page } from '../../fetching/page.ts';
import type { Engine, Reading, Writing } from '../engine.ts';
import { plainText } from '../plain-text.ts';
import { unreadable } from '../walls.ts';
import { pageId, untracked } from './normal-url.ts';

/** A page's title, time, author and body, without its boilerplate. Null if the page is not an article. */
export function readArticle(page: Page, _reading: Reading): Writing | null {
  const { $ } = page;
  const text = plainText($('article p, main p'));
  if (!text) return null;
  const title = plainText($('h1').first()) || plainText($('title').first());
  return { id: pageId(page.url), url: untracked(page.url), title, text };
}

/** One page of running text. */
export const article: Engine = {
  recognise: (page, reading) => readArticle(page, reading) && page.url,
  list(page, reading) {
    const post = readArticle(page, reading);
    if (!post) throw unreadable(page, 'an article');
    return {
      entries: [{ post, url: page.url, stamp: post.text, activeAt: null, whole: true }],
      next: null,
      single: true,
    };
  },
};
