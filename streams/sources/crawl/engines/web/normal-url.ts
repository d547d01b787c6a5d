import { hash } from 'node:crypto';
import { fieldLimits } from '../../../limits.ts';

const tracking =
  /^(utm_\w+|spm|spm_id_from|scm|fbclid|gclid|msclkid|jsessionid|phpsessid|share_(token|source|medium))$/i;
const unreserved = /[\w.~-]/;

/** The address without what only tracks a visitor. It is still the one to ask the site for. */
export function untracked(address: string): string {
  const url = new URL(address);
  url.hash = '';
  url.pathname = url.pathname.replace(/;jsessionid=[^/]*/i, '');
  // URLSearchParams would write the query again as UTF-8, and ruin one in GBK.
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !tracking.test(pair.split('=')[0] ?? ''))
    .join('&');
  return url.href;
}

/** The same for every spelling of one page's address, and short enough to be its article's id. */
export function pageId(address: string): string {
  const { host, pathname, search } = new URL(untracked(address).replace(/%[0-9a-f]{2}/gi, plainly));
  const path = pathname.replace(/\/(index|default)\.(s?html?|php|aspx?|jsp)$/i, '/');
  const query = search && `?${search.slice(1).split('&').sort().join('&')}`;
  return asId(`${host}${path}${query}`);
}

/** The name itself if it fits, and otherwise its start and a digest of the whole. */
export function asId(name: string): string {
  if (name.length <= fieldLimits.id) return name;
  return `${name.slice(0, fieldLimits.id - 23).toWellFormed()}~${hash('sha256', name, 'base64url').slice(0, 22)}`;
}

function plainly(escaped: string): string {
  const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
  return unreserved.test(character) ? character : escaped.toUpperCase();
}
