import { hash } from 'node:crypto';
import type { Floor, Writing } from '../engines/engine.ts';
import { Trouble } from '../trouble.ts';
import { read, type Visit } from './visit.ts';

const MOST_PAGES = 1000;

/** Changes when a floor shows a sign of new comments. */
export function commentStamp({ message, comments }: Floor): string {
  const shown = [message.id, message.comments, comments?.items.map(({ id }) => id)];
  return hash('sha256', JSON.stringify(shown), 'base64url').slice(0, 12);
}

/** Reads the comments beyond those on a floor's own page, a page at a time. */
export async function* furtherComments(visit: Visit, engine: string, floor: Floor): AsyncGenerator<Writing[]> {
  const seen = new Set<string>();
  let url = floor.comments?.next;
  for (let pages = 0; url; pages++) {
    if (pages === MOST_PAGES) {
      throw new Trouble('changed', `The comments under ${floor.message.id} run to more than ${MOST_PAGES} pages.`);
    }
    const page = await visit.get(url);
    const { items, next } = read(engine, (reader) => reader.comments?.(page, floor.message, visit.reading));
    const fresh = items.filter(({ id }) => !seen.has(id));
    // A page past the end may repeat the last one.
    if (fresh.length === 0) return;
    for (const { id } of fresh) seen.add(id);
    yield fresh;
    url = next;
  }
}
