import type { Page } from '../../fetching/page.ts';
import { nextLabel } from '../next-label.ts';
import { untracked } from './normal-url.ts';

const pageParameter = /^(p|pn|page(_?(no|num|index))?)=\d+$/i;
const ending = /(\/|\.\w+)$/;
const numbering = /^(\/index)?[-_/](page[-_/]?)?\d{1,3}$/i;

/** Whether an address is `first` with a page number: `57_2.html` for `57.html`, `57/2/`, or `57?page=2`. */
export function isPageOf(address: string, first: string): boolean {
  const [later, start] = [new URL(untracked(address)), new URL(untracked(first))];
  // WordPress numbers its articles with `p`, so only a parameter that `first` lacks, or has as 1, counts.
  const rest = ({ search }: URL, isNumber: (pair: string) => boolean) =>
    search
      .slice(1)
      .split('&')
      .filter((pair) => pair && !(pageParameter.test(pair) && isNumber(pair)))
      .join('&');
  const startQuery = rest(start, (pair) => /^page.*=1$/i.test(pair));
  const laterQuery = rest(later, (pair) => !startQuery.split('&').includes(pair));
  if (later.origin !== start.origin || laterQuery !== startQuery) return false;
  if (later.pathname === start.pathname) return later.search !== start.search;
  const stem = start.pathname.replace(ending, '');
  const path = later.pathname.replace(ending, '');
  return path.startsWith(stem) && numbering.test(path.slice(stem.length));
}

/** The page after `page`, which is the `number`th of the article that starts at `first`. */
export function sequelOf(page: Page, first = page.url, number = 1): string | undefined {
  const { $ } = page;
  const base = page.link($('base').attr('href')) ?? page.url;
  for (const anchor of $('a[href], link[rel~=next]')) {
    const { href, rel } = anchor.attribs;
    const label = $(anchor).text().trim();
    if (rel !== 'next' && !nextLabel.test(label) && label.replace(/^\[|\]$/g, '') !== String(number + 1)) continue;
    const link = page.link(href, base);
    if (link && link !== page.url && isPageOf(link, first)) return link;
  }
  return undefined;
}
