import { type CheerioAPI, load } from 'cheerio/slim';
import { decodeBuffer } from 'encoding-sniffer';
import { DomHandler, Parser } from 'htmlparser2';

const DEEPEST_NESTING = 1000;
const MOST_OUTERMOST = 200;

/** Parsing and selecting both slow with the square of the depth. */
class ShallowDom extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST_NESTING) throw new Error(`its tags nest more than ${DEEPEST_NESTING} deep`);
    super.onopentag(name, attributes);
  }
}

function parse(markup: string, xmlMode = false): CheerioAPI {
  const dom = new ShallowDom(null, { xmlMode });
  new Parser(dom, { xmlMode }).end(markup);
  const $ = load(dom.root, { xmlMode });
  // Selecting slows with the square of the number of outermost tags, so many get one around them.
  if (dom.root.children.length > MOST_OUTERMOST) {
    const wrapper = $('<span>').get(0) as Extract<(typeof dom.root.children)[number], { attribs: object }>;
    wrapper.children = dom.root.children;
    for (const child of wrapper.children) child.parent = wrapper;
    dom.root.children = [];
    $.root().append(wrapper);
  }
  return $;
}

/** A server may name one charset for all its files, and an old page may name none and be in GBK. */
function decode(bytes: Buffer, charset: string | undefined): string {
  const as = (transportLayerEncodingLabel: string | undefined, defaultEncoding: string) =>
    decodeBuffer(bytes, { transportLayerEncodingLabel, defaultEncoding, maxBytes: 8192 });
  const count = (text: string, sign: RegExp) => text.length - text.replace(sign, '').length;
  // Latin-1 is what servers say when they have not been told.
  const isUntold = /^iso-8859-1$/i.test(charset ?? '');
  const stated = as(isUntold ? undefined : charset, 'utf-8');
  const isGarbled = stated.includes('\uFFFD') && count(stated, /\uFFFD/g) > count(stated, /[\u3400-\u9fff]/g);
  if (!isGarbled) return stated;
  const other = as(undefined, isUntold ? 'windows-1252' : 'gb18030');
  return count(other, /\uFFFD/g) < count(stated, /\uFFFD/g) ? other : stated;
}

/** The headers that ask for a page only if it has changed. */
export type Validators = Record<string, string>;

/** One response, decoded and parsed when first asked for. */
export class Page {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  readonly headers: Pick<Headers, 'get'>;
  readonly bytes: Buffer;
  #text: string | undefined;
  #document: CheerioAPI | undefined;
  #xml: CheerioAPI | undefined;

  constructor(url: string, status: number, headers: Pick<Headers, 'get'>, bytes: Buffer) {
    this.url = url;
    this.status = status;
    this.headers = headers;
    this.bytes = bytes;
  }

  get text(): string {
    this.#text ??= decode(this.bytes, /charset="?([\w-]+)/i.exec(this.headers.get('content-type') ?? '')?.[1]);
    return this.#text;
  }

  get $(): CheerioAPI {
    this.#document ??= parse(this.text);
    return this.#document;
  }

  get xml(): CheerioAPI {
    this.#xml ??= parse(this.text, true);
    return this.#xml;
  }

  /** By its type if it has one: any other file would be parsed as a page of nonsense. */
  get isHtml(): boolean {
    const type = this.headers.get('content-type');
    return type ? /html/i.test(type) : /^\s*</.test(this.text);
  }

  /** Parses HTML that the page holds as data, as in a feed or a JSON answer. */
  fragment(html: string): CheerioAPI {
    return parse(html);
  }

  get validators(): Validators {
    const tag = this.headers.get('etag');
    const modified = this.headers.get('last-modified');
    // A page can change again within the second that it was served in, and keep its date.
    const settled = modified && modified !== this.headers.get('date');
    return { ...(tag && { 'if-none-match': tag }), ...(settled && { 'if-modified-since': modified }) };
  }

  /** Where it redirects to. Headers arrive as Latin-1, and sites put raw UTF-8 in this one. */
  get location(): string | undefined {
    return this.headers
      .get('location')
      ?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  }

  /** A link on this page as an absolute URL. Null unless it is to another web page. */
  link(href: string | null | undefined, base = this.url): string | null {
    const url = href ? URL.parse(href, base) : null;
    if (!url || !/^https?:$/.test(url.protocol)) return null;
    url.hash = url.username = url.password = '';
    return url.href;
  }
}
