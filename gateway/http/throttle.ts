import { fastifyRateLimit, normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Mistake } from '../../processors/mistake.ts';

/** For a route that checks a password, from one address. */
export const guesses = { max: 10, timeWindow: '1 minute' };

/** How many callers and accounts are counted at once. */
const REMEMBERED = 50_000;

export type Tally = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

function limiter(app: FastifyInstance, options: Parameters<FastifyInstance['createRateLimit']>[0]) {
  const count = app.createRateLimit({ ...options, cache: REMEMBERED } as typeof options);
  return {
    /** Resolves to the seconds to wait, which are 0 within the limit. */
    async take(request: FastifyRequest): Promise<number> {
      const outcome = await count(request);
      return outcome.isAllowed || !outcome.isExceeded ? 0 : outcome.ttlInSeconds;
    },
    refund: (request: FastifyRequest) => count(request, { refund: true }),
  };
}

function refuseFor(seconds: number, reply: FastifyReply, what: string): void {
  if (seconds === 0) return;
  reply.header('retry-after', seconds);
  throw new Mistake('throttled', `${what}. Try again in ${seconds} seconds.`);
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
  const keyGenerator = ({ principal, ip }: FastifyRequest): string => principal?.credential.id ?? normalizeIP(ip);
  const what = `That is over ${max.toLocaleString('en')} requests a minute, which "requestsPerMinute" sets`;
  const requests = limiter(app, { max, timeWindow: '1 minute', keyGenerator });
  return async (request, reply) => refuseFor(await requests.take(request), reply, what);
}

/**
 * Limits wrong passwords for one account from all addresses together. Past that, each address still has a few tries,
 * and one that has signed in to it before has any number, or a stranger could lock the duty officer out. `check`
 * resolves to null for a wrong password.
 */
export function guardAccounts(app: FastifyInstance) {
  const nameIn = ({ body }: FastifyRequest): string => (body as { name: string }).name;
  const accountOf = (request: FastifyRequest): string => nameIn(request).trim().toLowerCase();
  const pairOf = (request: FastifyRequest): string => `${normalizeIP(request.ip)} ${accountOf(request)}`;
  const limits = [
    limiter(app, { max: 30, timeWindow: '15 minutes', keyGenerator: accountOf }),
    limiter(app, { max: 2, timeWindow: '15 minutes', keyGenerator: pairOf }),
  ];
  const familiar = new LRUCache<string, true>({ max: REMEMBERED });
  return async <T>(request: FastifyRequest, reply: FastifyReply, check: () => Promise<T | null>): Promise<T | null> => {
    const pair = `${request.ip} ${nameIn(request)}`;
    if (familiar.get(pair)) return check();
    // Counted first, or guesses sent together would all get through.
    const waits = await Promise.all(limits.map((limit) => limit.take(request)));
    refuseFor(Math.min(...waits), reply, 'Too many wrong passwords for this account');
    let outcome: T | null | undefined;
    try {
      outcome = await check();
      if (outcome) familiar.set(pair, true);
      return outcome;
    } finally {
      if (outcome !== null) await Promise.all(limits.map((limit) => limit.refund(request)));
    }
  };
}
