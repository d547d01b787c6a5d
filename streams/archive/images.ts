import type { Page } from '../sources/crawl/fetching/page.ts';

const MOST_IMAGES_A_PAGE = 100;

/** Pages that load images lazily put a placeholder in `src`. `file` is Discuz!'s. */
const addressAttributes = ['file', 'data-src', 'data-original', 'src'];

/** By their first bytes, whatever the site calls them. SVG is a document, and is not kept. */
const signatures = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/avif': /^.{4}ftypavi[fs]/s,
};

export function imageType(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 12);
  return Object.entries(signatures).find(([, signature]) => signature.test(start))?.[0];
}

export function isHtml(page: Page): boolean {
  const type = page.headers.get('content-type') ?? '';
  // Many sites call JSON and XML HTML.
  const isData = /^\s*([[{]|<(rss|feed)\b|<\?xml(?!.*<html))/is.test(page.text.slice(0, 2000));
  return (type === '' || /html/i.test(type)) && !isData;
}

export function imageAddress(page: Page, attributes: Record<string, string>): string | null {
  return page.link(addressAttributes.map((name) => attributes[name]).find(Boolean));
}

export function imagesOn(page: Page): string[] {
  if (!isHtml(page)) return [];
  const addresses = Array.from(page.$('img'), ({ attribs }) => imageAddress(page, attribs) ?? []).flat();
  return [...new Set(addresses)].slice(0, MOST_IMAGES_A_PAGE);
}
