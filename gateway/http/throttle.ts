import { fastifyRateLimit } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Mistake } from '../../processors/mistake.ts';

/** For a route that checks a password, from one address. */
export const guesses = { max: 10, timeWindow: '1 minute' };

/** How many callers and accounts are counted at once. */
const REMEMBERED = 50_000;

export type Tally = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

function limiter(app: FastifyInstance, options: Parameters<FastifyInstance['createRateLimit']>[0], what: string) {
  const count = app.createRateLimit({ ...options, cache: REMEMBERED } as typeof options);
  return {
    async take(request: FastifyRequest, reply: FastifyReply): Promise<void> {
      const outcome = await count(request);
      if (outcome.isAllowed || !outcome.isExceeded) return;
      reply.header('retry-after', outcome.ttlInSeconds);
      throw new Mistake('throttled', `${what}. Try again in ${outcome.ttlInSeconds} seconds.`);
    },
    refund: (request: FastifyRequest) => count(request, { refund: true }),
  };
}

/**
 * Lets routes have a `rateLimit` in their `config`, and returns what counts any request. That goes by credential where
 * there is one, so that strangers behind the same proxy use up nothing of a user's.
 */
export async function throttle(app: FastifyInstance, max: number): Promise<Tally> {
  await app.register(fastifyRateLimit, {
    global: false,
    errorResponseBuilder: (_, { after }) => new Mistake('throttled', `Too many attempts. Try again in ${after}.`),
  });
  const keyGenerator = ({ principal, ip }: FastifyRequest): string => principal?.credential.id ?? ip;
  const what = `That is over ${max.toLocaleString('en')} requests a minute, which "requestsPerMinute" sets`;
  const requests = limiter(app, { max, timeWindow: '1 minute', keyGenerator }, what);
  return (request, reply) => requests.take(request, reply);
}

/**
 * Limits wrong passwords for one account from all addresses together. An address that has signed in to it before is
 * not held to that, or anyone could lock the duty officer out. `check` resolves to null for a wrong password.
 */
export function guardAccounts(app: FastifyInstance) {
  const nameIn = ({ body }: FastifyRequest): string => (body as { name: string }).name;
  const keyGenerator = (request: FastifyRequest): string => nameIn(request).trim().toLowerCase();
  const what = 'Too many wrong passwords for this account';
  const tries = limiter(app, { max: 30, timeWindow: '15 minutes', keyGenerator }, what);
  const familiar = new LRUCache<string, true>({ max: REMEMBERED });
  return async <T>(request: FastifyRequest, reply: FastifyReply, check: () => Promise<T | null>): Promise<T | null> => {
    const pair = `${request.ip} ${nameIn(request)}`;
    if (familiar.get(pair)) return check();
    // Counted first, or guesses sent together would all get through.
    await tries.take(request, reply);
    let outcome: T | null | undefined;
    try {
      outcome = await check();
      if (outcome) familiar.set(pair, true);
      return outcome;
    } finally {
      if (outcome !== null) await tries.refund(request);
    }
  };
}
