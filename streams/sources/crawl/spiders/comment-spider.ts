import { hash } from 'node:crypto';
import type { Comments, Floor, Writing } from '../engines/engine.ts';
import { Trouble } from '../trouble.ts';
import { read, type Visit } from './visit.ts';

const MOST_PAGES = 1000;

/** Changes when a floor shows a sign of new comments. */
export function commentStamp({ message, comments }: Floor): string {
  const shown = [message.id, message.comments, comments?.items.map(({ id }) => id)];
  return hash('sha256', JSON.stringify(shown), 'base64url').slice(0, 12);
}

/** Reads the comments that one page of a thread does not show. */
export class CommentSpider {
  readonly #visit: Visit;
  readonly #engine: string;
  readonly #floors: Floor[];
  readonly #sharedUrl: string | undefined;
  #shared: Promise<Map<string, Comments>> | undefined;

  /** `firstComments` is the page that has the first comments of all the `floors`, if there is one. */
  constructor(visit: Visit, engine: string, floors: Floor[], firstComments: string | undefined) {
    this.#visit = visit;
    this.#engine = engine;
    this.#floors = floors;
    this.#sharedUrl = floors.length > 1 ? firstComments : undefined;
  }

  /** Yields a page at a time. */
  async *under({ message, comments }: Floor): AsyncGenerator<Writing[]> {
    if (this.#sharedUrl) this.#shared ??= this.#readShared(this.#sharedUrl);
    const first = (await this.#shared)?.get(message.id);
    if (first) yield first.items;
    const seen = new Set(first?.items.map(({ id }) => id));
    let url = (first ?? comments)?.next;
    for (let pages = 0; url; pages++) {
      if (pages === MOST_PAGES) {
        throw new Trouble('changed', `The comments under ${message.id} run to more than ${MOST_PAGES} pages.`);
      }
      const page = await this.#visit.get(url);
      const { items, next } = read(this.#engine, (reader) => reader.comments?.(page, message, this.#visit.reading));
      const fresh = items.filter(({ id }) => !seen.has(id));
      // A page past the end may repeat the last one. One with nothing on it may only have been moderated.
      if (fresh.length === 0 && items.length > 0) return;
      for (const { id } of fresh) seen.add(id);
      yield fresh;
      url = next;
    }
  }

  async #readShared(url: string): Promise<Map<string, Comments>> {
    const page = await this.#visit.get(url);
    const floors = this.#floors.map(({ message }) => message);
    return read(this.#engine, (reader) => reader.firstComments?.(page, floors, this.#visit.reading));
  }
}
