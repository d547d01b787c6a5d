import { fieldLimits } from '../../../limits.ts';
import type { Page } from '../../fetching/page.ts';
import { pageId, untracked } from './normal-url.ts';

const files =
  /\.(jpe?g|png|gif|webp|svg|ico|bmp|mp[34]|avi|mov|flv|wav|pdf|docx?|xlsx?|pptx?|wps|zip|rar|7z|gz|exe|apk|dmg|iso|css|js|json|xml|rss)$/i;
/** With the operator's cookie, following one of these would act in their name. */
const actions = /(?<![a-z])(log|sign)[-_]?(out|off)(?![a-z])|[/=](delete|remove|unsubscribe)([/.?&]|$)/i;

/** Longer than the name of a section. A Chinese character says about as much as three letters. */
export function isHeadline(text: string): boolean {
  return Buffer.byteLength(text) >= 24;
}

/** Whether an address is on the site of another, or under it, as `news.example.org` is under `www.example.org`. */
export function isOnSite(address: string, site: string): boolean {
  return `.${new URL(address).host}`.endsWith(`.${new URL(site).host.replace(/^www\./, '')}`);
}

/** The other pages that a page links to, each with its longest label. */
export function linksOn(page: Page): Map<string, string> {
  const links = new Map<string, string>();
  if (!page.isHtml) return links;
  const { $ } = page;
  if (/nofollow|none/i.test($('meta[name=robots]').attr('content') ?? '')) return links;
  const base = page.link($('base').attr('href')) ?? page.url;
  for (const anchor of $('a[href], area[href], frame[src]')) {
    const { href, src, rel = '', download } = anchor.attribs;
    const link = page.link(href ?? src, base);
    if (!link || link.length > fieldLimits.url || rel.includes('nofollow') || download !== undefined) continue;
    const { pathname, search } = new URL(link);
    if (link === page.url || files.test(pathname) || actions.test(pathname + search)) continue;
    const url = untracked(link);
    const label = $(anchor).text().replace(/\s+/g, ' ').trim().slice(0, fieldLimits.title);
    if (label.length >= (links.get(url)?.length ?? 0)) links.set(url, label);
  }
  return links;
}

export function ownLinks(page: Page): [url: string, label: string][] {
  return [...linksOn(page)].filter(([url]) => isOnSite(url, page.url));
}

/** Whatever it says itself, the root of a site stands for the pages that it leads to. */
export function isFrontPage(page: Page): boolean {
  return /^[^/]+\/$/.test(pageId(page.url)) && ownLinks(page).length > 0;
}
