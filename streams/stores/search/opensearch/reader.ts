import type { Message } from '../../../../topics/messages.ts';
import { type Choices, MOST_CHOICES, type Placing } from '../contract.ts';
import { documentId, messageOf, type Stored } from './documents.ts';
import { hitsOf, WINDOW } from './finder.ts';
import { refusalIn, type Server } from './server.ts';

/** Unlike a search, this sees a message the moment that it is saved. */
export async function getAll(server: Server, source: string, wanted: readonly string[]): Promise<Message[]> {
  if (wanted.length === 0) return [];
  const ids = wanted.map((id) => documentId({ source, id }));
  const { docs } = await server.ask<{ docs: { _source?: Stored; error?: { type: string } }[] }>('POST', '_mget', {
    ids,
  });
  return docs.flatMap(({ _source, error }) => {
    if (error) throw new Error(`It could not read a message: ${error.type}.`);
    return _source?.record ? messageOf(_source) : [];
  });
}

export async function under(
  server: Server,
  source: string,
  head: readonly string[],
  limit: number,
): Promise<Placing[]> {
  const request = {
    query: { bool: { filter: [{ term: { source } }, { terms: { head } }] } },
    sort: ['time', 'id'],
    _source: ['id', 'level', 'parent', 'time'],
  };
  const placings: Placing[] = [];
  for (let after: unknown[] | undefined; ;) {
    const size = Math.min(WINDOW, limit - placings.length);
    const { hits } = await hitsOf<Placing>(server, { ...request, size, search_after: after });
    for (const { _source } of hits) placings.push(_source);
    if (hits.length < size || placings.length >= limit) return placings;
    after = hits.at(-1)?.sort;
  }
}

interface Tally {
  readonly buckets: { key: string }[];
}

export async function choices(server: Server, source: string | undefined): Promise<Choices> {
  const tally = (field: string): object => ({ terms: { field, size: MOST_CHOICES } });
  const aggs = {
    source: tally('source'),
    category: tally('category'),
    chosen: { filter: source ? { term: { source } } : { match_all: {} }, aggs: { board: tally('board') } },
  };
  type Answer = { aggregations: { source: Tally; category: Tally; chosen: { board: Tally } } };
  const { aggregations: found } = await server.ask<Answer>('POST', '_search', { size: 0, aggs });
  const keys = ({ buckets }: Tally): string[] => buckets.map(({ key }) => key);
  return { source: keys(found.source), board: keys(found.chosen.board), category: keys(found.category) };
}

/** The monitor asks this every few seconds, so it is here that a deleted index is noticed and made again. */
export async function isFilled(server: Server): Promise<boolean> {
  try {
    const indices = await server.ask<Record<string, { mappings: { _meta?: { filled?: true } } }>>('GET', '_mapping');
    return Object.values(indices).some(({ mappings }) => mappings._meta?.filled);
  } catch (error) {
    if (!refusalIn(error).includes('index_not_found')) throw error;
    await server.create();
    return false;
  }
}
