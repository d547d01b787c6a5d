export const shorteners: readonly string[] = `
  t.cn url.cn dwz.cn sourl.cn suo.im 3.cn u.jd.com m.tb.cn b23.tv xhslink.com v.douyin.com v.kuaishou.com
  reurl.cc ppt.cc 0rz.tw pse.is lihi.cc lin.ee bit.ly tinyurl.com goo.gl t.co is.gd ow.ly buff.ly youtu.be`
  .trim()
  .split(/\s+/);

export const LONGEST_ADDRESS = 2000;
const tracking = /^(utm_\w+|share_\w+|spm|spm_id_from|vd_source|fbclid|gclid|igshid)(=|$)/;

/** A web address without what differs from one sharer to the next. Null if it is not one. */
export function cleanAddress(written: string, base?: string): string | null {
  const url = URL.parse(written, base);
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  url.username = url.password = '';
  // In a single-page app, the fragment is the page.
  if (!/^#!?\//.test(url.hash)) url.hash = '';
  // URLSearchParams would write the rest anew, and ruin a query in GBK.
  const pairs = url.search.slice(1).split('&');
  url.search = pairs.filter((pair) => !tracking.test(pair)).join('&');
  return url.href.length <= LONGEST_ADDRESS ? url.href : null;
}

/** The same for a page's plain, secure, desktop and mobile addresses. */
export function pageKey(address: string): string {
  return address.replace(/^https?:\/\/((www|m)\.(?=[^/.]+\.))?/, '').replace(/\/$/, '');
}

export function siteOf(address: string): string {
  return pageKey(new URL(address).origin);
}

/** Whether an address is one of a shortener's links, as its front page is not. */
export function isShort(address: string, hosts: readonly string[]): boolean {
  return hosts.includes(siteOf(address)) && pageKey(address).includes('/');
}
