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

function addressesOn(page: Page): (string | null)[] {
  return isHtml(page) ? Array.from(page.$('img'), ({ attribs }) => imageAddress(page, attribs)) : [];
}

export function imagesOn(page: Page): string[] {
  return [...new Set(addressesOn(page).filter((address) => address !== null))].slice(0, MOST_IMAGES_A_PAGE);
}

/** Each image's address in the stored page, where secrets are masked, and the address to fetch it from. */
export function imagesToFetch(stored: Page, fetched: Page): { name: string; url: string }[] {
  const [names, urls] = [addressesOn(stored), addressesOn(fetched)];
  return imagesOn(stored).flatMap((name) => {
    const url = urls[names.indexOf(name)];
    return url ? { name, url } : [];
  });
}
