import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../settings/settings.ts';
import type { SearchIndex } from '../stores/search/contract.ts';
import { openServerIndex } from '../stores/search/opensearch/server-index.ts';
import { openSearchIndex } from '../stores/search/search-index.ts';
import { openStores } from '../stores/stores.ts';
import type { Identity } from '../stores/tables/schema.ts';
import { batchesOf, checkCount, type Report } from './part.ts';

const PAGE = 500;
/** A server shows what it has saved at its next refresh. */
const REFRESH_MS = 30_000;

/** Nobody waits behind these searches, and on a busy machine a user's limits would end the copy. */
const limits = { reads: Infinity, entries: Infinity, milliseconds: 600_000 };

const indexOf = ({ search, data }: Settings): SearchIndex =>
  search ? openServerIndex(search, limits) : openSearchIndex(join(data, 'search.db'), limits);

const totalOf = async (index: SearchIndex): Promise<number> =>
  (await index.find({ query: '', limit: 1, offset: 0 })).total;

export async function isOccupied(_from: Settings, to: Settings): Promise<boolean> {
  await using opened = new AsyncDisposableStack();
  return (await totalOf(opened.adopt(indexOf(to), (it) => it.close()))) > 0;
}

/** What the index must never take again. A server keeps only digests of those, so then the copied tables say. */
async function* erasedIn(from: Settings, to: Settings): AsyncIterable<Identity> {
  await using opened = new AsyncDisposableStack();
  if (from.search) return yield* opened.adopt(await openStores(to), (it) => it.close()).deletions.all();
  const db = opened.use(new DatabaseSync(join(from.data, 'search.db'), { readOnly: true }));
  for (const { key } of db.prepare('SELECT key FROM erased').iterate()) {
    const [source = '', ...id] = String(key).split('/');
    yield { source: decodeURIComponent(source), id: id.join('/') };
  }
}

/** From the index itself and not from the stores, whose sinks may be further behind in the log. */
export async function copy(from: Settings, to: Settings, report: Report): Promise<void> {
  await using opened = new AsyncDisposableStack();
  const source = opened.adopt(indexOf(from), (it) => it.close());
  const target = opened.adopt(indexOf(to), (it) => it.close());
  let after: string | null = null;
  let message = 0;
  do {
    const { items, next } = await source.walk({ query: '', limit: PAGE, after });
    await target.save(items.map(({ titleSpans: _title, textSpans: _text, ...stored }) => stored));
    report({ message: (message += items.length) });
    after = next;
  } while (after !== null);

  const total = await totalOf(source);
  const deadline = performance.now() + REFRESH_MS;
  while ((await totalOf(target)) < total && performance.now() < deadline) await sleep(100);
  checkCount('The index', total, await totalOf(target));
  for await (const erased of batchesOf(erasedIn(from, to), () => 0)) await target.erase(erased);
  if (await source.isFilled()) await target.markFilled();
}
