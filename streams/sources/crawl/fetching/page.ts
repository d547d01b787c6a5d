import { type CheerioAPI, load } from 'cheerio/slim';
import { decodeBuffer } from 'encoding-sniffer';
import { DomHandler, Parser } from 'htmlparser2';

const DEEPEST_NESTING = 1000;

/** Parsing and selecting both slow with the square of the depth. */
class ShallowDom extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST_NESTING) throw new Error(`its tags nest more than ${DEEPEST_NESTING} deep`);
    super.onopentag(name, attributes);
  }
}

function parseHtml(html: string): CheerioAPI {
  const dom = new ShallowDom();
  new Parser(dom).end(html);
  return load(dom.root);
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

  constructor(url: string, status: number, headers: Pick<Headers, 'get'>, bytes: Buffer) {
    this.url = url;
    this.status = status;
    this.headers = headers;
    this.bytes = bytes;
  }

  get text(): string {
    this.#text ??= decodeBuffer(this.bytes, {
      transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(this.headers.get('content-type') ?? '')?.[1],
      defaultEncoding: 'utf-8',
      maxBytes: 8192,
    });
    return this.#text;
  }

  get $(): CheerioAPI {
    this.#document ??= parseHtml(this.text);
    return this.#document;
  }

  /** Parses HTML that the page holds as data, as in a feed or a JSON answer. */
  fragment(html: string): CheerioAPI {
    return parseHtml(html);
  }

  get validators(): Validators {
    const tag = this.headers.get('etag');
    const modified = this.headers.get('last-modified');
    // A page can change again within the second that it was served in, and keep its date.
    const settled = modified && modified !== this.headers.get('date');
    return { ...(tag && { 'if-none-match': tag }), ...(settled && { 'if-modified-since': modified }) };
  }

  /** A link on this page as an absolute URL. Null unless it is to another web page. */
  link(href: string | null | undefined): string | null {
    const url = href ? URL.parse(href, this.url) : null;
    if (!url || !/^https?:$/.test(url.protocol)) return null;
    url.hash = url.username = url.password = '';
    return url.href;
  }
}
