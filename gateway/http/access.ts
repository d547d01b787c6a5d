import type { FastifyInstance } from 'fastify';
import { Mistake } from '../../processors/mistake.ts';
import { inTime } from '../../streams/in-time.ts';
import type { Accounts, Caller, Principal } from '../../streams/stores/accounts/contract.ts';
import { type Access, mayUse } from '../../streams/stores/accounts/pages.ts';
import { basicPassword, refuseOtherOrigins, secretsOf } from './credentials.ts';
import { reach } from './errors.ts';
import type { Tally } from './throttle.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. A route that does not say stops the gateway from starting. */
    access?: Access;
    /** Whether the token may also come as the password of basic authentication. */
    basicAuth?: true;
    /** Whether one who has called it lately may go on while the accounts' store is out. */
    outlastsStore?: true;
    /** Whether those who may call it do so outside `requestsPerMinute`. */
    unmetered?: true;
  }
  interface FastifyRequest {
    principal: Caller | null;
  }
}

export async function identify(accounts: Accounts, secrets: string[]): Promise<Caller> {
  for (const secret of secrets) {
    const caller = await reach(accounts.identify(secret));
    if (caller) return caller;
  }
  throw new Mistake(
    'unauthenticated',
    secrets.length > 0
      ? 'That token or session is unknown, expired or revoked. Sign in again, or run `tingfeng token create`.'
      : 'Sign in, or send `Authorization: Bearer TOKEN` with a token from `tingfeng token create`.',
  );
}

export function demand(principal: Principal, access: Access): void {
  if (mayUse(principal, access)) return;
  if (principal.monitor !== undefined) throw new Mistake('forbidden', 'A display link only shows its wall. Sign in.');
  throw new Mistake('forbidden', `${principal.name} lacks the permission ${access}. Use a role that has it.`);
}

export function demandMonitor(principal: Principal, monitor: string): void {
  if (principal.monitor === undefined || principal.monitor === monitor) return;
  throw new Mistake('forbidden', `This display link shows only the monitor ${principal.monitor}.`);
}

const GRACE_MS = 10 * 60_000;
const PATIENCE_MS = 2000;

/** Lets a producer or a scraper carry on while the accounts' store is out or silent, so that neither needs it. */
function regularsGate(accounts: Accounts): (secrets: string[]) => Promise<Caller> {
  const admitted = new Map<string, { principal: Caller; at: number }>();
  return async (secrets) => {
    const secret = secrets.join();
    const last = admitted.get(secret);
    const regular = last && Date.now() - last.at < GRACE_MS ? last : undefined;
    if (regular) regular.at = Date.now();
    const asking = identify(accounts, secrets).then(
      (principal) => {
        admitted.set(secret, { principal, at: Date.now() });
        return principal;
      },
      (error: unknown) => {
        if (regular && !(error instanceof Mistake)) return regular.principal;
        admitted.delete(secret);
        throw error;
      },
    );
    return regular ? ((await inTime(asking, PATIENCE_MS)) ?? regular.principal) : asking;
  };
}

/** Decides on each request from its headers alone, before any of its body is read. */
export function guardRoutes(app: FastifyInstance, accounts: Accounts, publicUrl: URL | undefined, tally: Tally): void {
  const identifyRegular = regularsGate(accounts);
  app.decorateRequest('principal', null);
  app.addHook('onRoute', ({ config, url }) => {
    if (!config?.access) throw new Error(`The route ${url} does not say who may call it`);
  });
  app.addHook('onRequest', async (request, reply) => {
    const { headers } = request;
    refuseOtherOrigins(headers, publicUrl);
    const { access = 'signed-in', basicAuth, outlastsStore, unmetered } = request.routeOptions.config;
    if (access === 'public' || request.is404) return unmetered ? undefined : tally(request, reply);
    const password = basicAuth && basicPassword(headers);
    const secrets = password ? [password] : secretsOf(headers, (request.query as { monitor?: unknown }).monitor);
    try {
      request.principal = await (outlastsStore ? identifyRegular(secrets) : identify(accounts, secrets));
    } finally {
      if (!unmetered || !request.principal) await tally(request, reply);
    }
    demand(request.principal, access);
  });
}
