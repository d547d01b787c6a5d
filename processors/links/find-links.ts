import { cleanAddress, isShort, LONGEST_ADDRESS, pageKey, shorteners } from './addresses.ts';

/** Keeps a pasted directory from filling the ranking. */
const MOST_LINKS = 10;

const shortHosts = shorteners.map((host) => RegExp.escape(host)).join('|');
const bare = String.raw`(?<![\w.@/-])(?:www\.(?=[\w-]+\.\w)|(?:${shortHosts})/(?=\w))`;
// It ends at the next link, unless that is its parameter, and at the //@ of a Weibo repost.
const body = String.raw`(?:(?!(?<![=/])https?://|//@)[\w.~:/?#@!$&()*+,;=%-])+`;
// Chinese after a link is prose, except where the link would be cut off without it.
const chineseEnd = String.raw`(?:(?<=/wiki/|/item/|[?&]\w{1,20}=)\p{Script=Han}+(?:/\d+)?)?`;
const link = new RegExp(`(?:https?://|${bare})${body}${chineseEnd}`, 'giu');

const closingPunctuation = /(?<![.,;:!?@#*~(])[.,;:!?@#*~(]+$/;
const media = /\.(jpe?g|png|gifv?|webp|bmp|svg|mp[34]|webm)$/i;

/** Drops the bracket that closes a remark around the link, with all after it. */
function balanced(written: string): string {
  let open = 0;
  for (const { 0: bracket, index } of written.matchAll(/[()]/g)) {
    open += bracket === '(' ? 1 : -1;
    if (open < 0) return written.slice(0, index);
  }
  return written;
}

function addressOf(written: string): string | null {
  if (written.length > LONGEST_ADDRESS) return null;
  const trimmed = balanced(written)
    .replace(closingPunctuation, '')
    .replace(/^((?:https?:\/\/)?[^/,;!(]+)[,;!(].*/i, '$1');
  const scheme = /^https?:/i.test(trimmed) ? '' : /^www\./i.test(trimmed) ? 'http://' : 'https://';
  const address = cleanAddress(scheme + trimmed);
  if (!address) return null;
  const { origin, hostname, pathname } = new URL(address);
  if (!hostname.includes('.') || media.test(pathname)) return null;
  return isShort(address, shorteners) ? origin + /^[\w/.-]*/.exec(pathname)?.[0] : address;
}

/** The distinct pages that a text links to, in order. Pictures and clips are not pages. */
export function findLinks(text: string): string[] {
  // Most texts have none, and this is far the quicker search.
  if (!/\/|www\./i.test(text)) return [];
  const found = new Map<string, string>();
  for (const [written] of text.matchAll(link)) {
    const address = addressOf(written);
    if (address) found.getOrInsert(pageKey(address), address);
    if (found.size === MOST_LINKS) break;
  }
  return [...found.values()];
}
