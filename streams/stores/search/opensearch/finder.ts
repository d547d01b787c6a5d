import { Budget, type SearchLimits } from '../budget.ts';
import type { Found, Paging, SearchIndex, Slice, Walked } from '../contract.ts';
import { candidatesOf, type Inquiry, inquiryOf, sift } from '../inquiry.ts';
import type { Plan } from '../plan.ts';
import { nothing } from '../selection.ts';
import { documentId, messageOf, queryOf, type Stored } from './documents.ts';
import { refusalIn, type Server } from './server.ts';

export interface Hits<Source> {
  readonly total: { value: number };
  readonly hits: { _id: string; _source: Source; sort: unknown[]; fields?: Record<string, string[]> }[];
  readonly aggregations?: unknown;
}

/** The most that a server gives in one answer, with what it skips, unless it is told otherwise. */
export const WINDOW = 10_000;
const READ_AT_ONCE = 2_000;
const TOO_INTRICATE = /too_many_(nested_)?clauses|nest(ing|ed) depth/i;
const newestFirst = [{ time: 'desc' }, { source: 'desc' }, { id: 'desc' }];

/** An answer that lacks a shard, or was cut short, would pass for a whole one. */
export async function hitsOf<Source>(server: Server, body: object): Promise<Hits<Source>> {
  const whole = { allow_partial_search_results: 'false' };
  const { hits, aggregations } = await server.ask<{ hits: Hits<Source>; aggregations?: unknown }>(
    'POST',
    '_search',
    body,
    whole,
  );
  return { ...hits, aggregations };
}

/** One search under way, within its time and its limits. */
interface Session extends Inquiry {
  search(this: void, query: object, options: object): Promise<Hits<Stored>>;
  /** A query for just the messages that match. It reads the doubtful ones. */
  settle(this: void): Promise<object>;
}

export async function inquire<Answer>(
  server: Server,
  limits: SearchLimits,
  criteria: Slice,
  answer: (session: Session) => Promise<Answer>,
): Promise<Answer> {
  const budget = new Budget(limits);
  const { matches, mark, ...plan } = inquiryOf(criteria);
  const within = (time: number | null | undefined, usual: number): number =>
    Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, Math.ceil(time ?? usual)));
  const period = { range: { time: { gte: within(criteria.since, -Infinity), lt: within(criteria.until, Infinity) } } };
  const bounds = criteria.among ? [period, { ids: { values: criteria.among.map(documentId) } }] : [period];

  async function search(query: object, options: object): Promise<Hits<Stored>> {
    budget.checkTime();
    const timeout = `${Math.ceil(budget.millisecondsLeft)}ms`;
    const usual = { sort: newestFirst, _source: ['record'], track_total_hits: false, timeout };
    try {
      return await hitsOf(server, { query: { bool: { filter: [query, ...bounds] } }, ...usual, ...options });
    } catch (error) {
      if (refusalIn(error)) budget.checkTime();
      throw error;
    }
  }

  async function confirm(query: object): Promise<string[]> {
    budget.checkReads((await search(query, { size: 0, track_total_hits: limits.reads + 1 })).total.value);
    const ids: string[] = [];
    for (let after: unknown[] | undefined; ;) {
      const { hits } = await search(query, { size: READ_AT_ONCE, search_after: after });
      for (const { _id, _source } of hits) {
        budget.checkTime();
        if (matches(messageOf(_source))) ids.push(_id);
      }
      if (hits.length < READ_AT_ONCE) return ids;
      after = hits.at(-1)?.sort;
    }
  }

  function run({ sure, doubtful }: Plan): Promise<Answer> {
    async function settle(): Promise<object> {
      const confirmed = doubtful ? await confirm(queryOf(doubtful)) : [];
      return { bool: { should: [queryOf(sure), { ids: { values: confirmed } }] } };
    }
    return answer({ sure, doubtful, matches, mark, search, settle });
  }

  return run(plan).catch((error: unknown) => {
    if (!TOO_INTRICATE.test(refusalIn(error))) throw error;
    // The matcher takes any query, so it reads all that the filters leave.
    return run({ sure: nothing.expression, doubtful: inquiryOf({ ...criteria, query: '', scope: undefined }).sure });
  });
}

/** Walks to a page that lies beyond the window. */
async function placeOf({ search }: Session, query: object, { limit, offset }: Paging): Promise<object> {
  if (offset + limit <= WINDOW) return { from: offset };
  let after: unknown[] | undefined;
  for (let left = offset; left > 0; left -= WINDOW) {
    const from = Math.min(left, WINDOW) - 1;
    // `from` cannot go with `search_after`, so all that is skipped must be listed.
    const { hits } = await search(query, { size: from + 1, search_after: after, _source: false });
    if (!hits[from]) return { size: 0 };
    after = hits[from].sort;
  }
  return { search_after: after };
}

export function find(
  server: Server,
  limits: SearchLimits,
  request: Parameters<SearchIndex['find']>[0],
): Promise<Found> {
  return inquire(server, limits, request, async (session) => {
    const query = await session.settle();
    const place = await placeOf(session, query, request);
    const { total, hits } = await session.search(query, { size: request.limit, track_total_hits: true, ...place });
    return { total: total.value, items: hits.map(({ _source }) => session.mark(messageOf(_source))) };
  });
}

export function walk(
  server: Server,
  limits: SearchLimits,
  request: Parameters<SearchIndex['walk']>[0],
): Promise<Walked> {
  const { limit: size, after } = request;
  return inquire(server, limits, request, async (session) => {
    const place = after ? { search_after: JSON.parse(after) as unknown[] } : {};
    const { hits } = await session.search(queryOf(candidatesOf(session)), { size, ...place });
    const candidates = hits.map(({ _source }) => messageOf(_source));
    return { items: sift(session, candidates), next: hits.length < size ? null : JSON.stringify(hits.at(-1)?.sort) };
  });
}
