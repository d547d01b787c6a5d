import { Parser } from 'htmlparser2';
import type { Page } from '../sources/crawl/fetching/page.ts';
import { imageAddress } from './images.ts';

const words = (list: string) => new Set(list.split(/\s+/));

const kept = words(`address article aside b bdi big blockquote br caption cite code dd del div dl dt em figcaption
  figure footer h1 h2 h3 h4 h5 h6 header hr i ins kbd li main mark nav ol p pre q rp rt ruby s section small span strike
  strong sub sup table tbody td tfoot th thead time tr u ul`);
/** What these hold is not text for a reader. */
const dropped = words('script style title select iframe');
const empty = words('br hr');
/** The two classes that are given out, by an element's own style and class. PTT lays its text out in lines. */
const looks = { unseen: /display\s*:\s*none/i, lines: /white-space\s*:\s*pre|\bbbs-content\b/i };
const DEEPEST_NESTING = 1000;

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Writes a page anew from its text and a list of harmless tags, so that nothing else can get through however a browser
 * would have parsed it. The page's styles go too, since they may hide a message until a script runs. `imageAt` gives
 * a `data:` URL for an address.
 */
export function inertHtml(page: Page, imageAt: (url: string) => string | undefined): string {
  const parts: string[] = [];
  const closers: string[] = [];
  let droppedAt = Infinity;

  function image(attributes: Record<string, string>): string {
    const address = imageAddress(page, attributes);
    const data = address && imageAt(address);
    const label = escaped(attributes.alt?.trim() || 'image');
    return data ? `<img src="${data}" alt="${label}">` : `<small title="${escaped(address ?? '')}">[${label}]</small>`;
  }

  /** An element's start and end. */
  function tags(name: string, attributes: Record<string, string>): [string, string] {
    const { href, colspan = '', rowspan = '', style = '' } = attributes;
    if (name === 'img') return [image(attributes), ''];
    if (name === 'a') return [`<a title="${escaped(page.link(href) ?? '')}">`, '</a>'];
    if (!kept.has(name)) return ['', ''];
    const cell = colspan || rowspan ? ` colspan="${Number(colspan) || 1}" rowspan="${Number(rowspan) || 1}"` : '';
    const [look] = Object.entries(looks).find(([, sign]) => sign.test(`${style} ${attributes.class}`)) ?? [];
    return [`<${name}${cell}${look ? ` class="${look}"` : ''}>`, empty.has(name) ? '' : `</${name}>`];
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      if (closers.length >= DEEPEST_NESTING) return parser.pause();
      if (dropped.has(name)) droppedAt = Math.min(droppedAt, closers.length);
      const [start, end] = closers.length < droppedAt ? tags(name, attributes) : ['', ''];
      parts.push(start);
      closers.push(end);
    },
    ontext(text) {
      if (closers.length <= droppedAt) parts.push(escaped(text));
    },
    onclosetag() {
      parts.push(closers.pop() ?? '');
      if (closers.length === droppedAt) droppedAt = Infinity;
    },
  });
  parser.end(page.text);
  return parts.join('');
}

/** JSON and feeds are shown as they came, except that `\u542c` reads 听. */
export function inertText({ text }: Page): string {
  const readable = text.replace(/\\\\|\\u(?!00[0-7])([0-9a-f]{4})/gi, (whole, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : whole,
  );
  return `<pre>${escaped(readable)}</pre>`;
}
