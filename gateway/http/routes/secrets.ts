import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Mistake } from '../../../processors/mistake.ts';
import type { Accounts, Credential, Wanted } from '../../../streams/stores/accounts/contract.ts';
import { isoTime } from '../../live/present.ts';
import type { WallState } from '../../live/wall-state.ts';
import type { CredentialView } from '../account-views.ts';
import { reach } from '../errors.ts';
import { guesses } from '../throttle.ts';

const admin: FastifyContextConfig = { access: 'accounts:admin' };
const own: FastifyContextConfig = { access: 'signed-in' };
const tags = ['accounts'];
const params = z.object({ id: z.string() });
const named = z.strictObject({ name: z.string().describe('What it is for.') });
const passwords = z.strictObject({ current: z.string().max(1024), password: z.string() });

const collections = [
  { path: '/api/v1/tokens', kind: 'token', config: admin, what: 'API tokens' },
  { path: '/api/v1/display-links', kind: 'display', config: admin, what: 'display links' },
  { path: '/api/v1/profile/tokens', kind: 'token', config: own, what: 'your API tokens' },
  { path: '/api/v1/profile/sessions', kind: 'session', config: own, what: 'your sessions' },
] as const;

/** Not by a token, or one that leaked could make others that outlive it. */
function signedInUser({ principal }: FastifyRequest): string {
  if (principal?.user && principal.credential.kind === 'session') return principal.user;
  throw new Mistake('no_session', 'Only a user who signed in with a password has a profile.');
}

const present = ({ principal }: FastifyRequest, credential: Credential): CredentialView => ({
  ...credential,
  createdAt: isoTime(credential.createdAt),
  usedAt: credential.usedAt === null ? null : isoTime(credential.usedAt),
  current: credential.id === principal?.credential.id,
});

/** Tokens, sessions, display links and one's own password. */
export const secretRoutes: FastifyPluginAsyncZod<{
  accounts: Accounts;
  wall: WallState;
  publicUrl: URL | undefined;
}> = async (app, { accounts, wall, publicUrl }) => {
  async function create(request: FastifyRequest, wanted: Wanted): Promise<CredentialView & { secret: string }> {
    const { secret, ...credential } = await reach(accounts.credentials.create(wanted));
    return { ...present(request, credential), secret };
  }

  for (const { path, kind, config, what } of collections) {
    const holding = (request: FastifyRequest) => ({ kind, user: config === own ? signedInUser(request) : undefined });
    app.get(path, { config, schema: { summary: `List ${what}`, tags } }, async (request) => ({
      items: (await reach(accounts.credentials.list(holding(request)))).map((each) => present(request, each)),
      ...(kind === 'display' && { monitors: wall.view('all').monitors }),
    }));
    app.delete(
      `${path}/:id`,
      { config, schema: { summary: `Revoke one of ${what}`, tags, params } },
      async (request, reply) =>
        reply.status(204).send(await reach(accounts.credentials.revoke(holding(request), request.params.id))),
    );
  }

  app.post(
    '/api/v1/tokens',
    {
      config: admin,
      schema: { summary: 'Make an API token with a role', tags, body: named.extend({ role: z.string() }) },
    },
    async (request, reply) => reply.status(201).send(await create(request, { kind: 'token', ...request.body })),
  );
  app.post(
    '/api/v1/profile/tokens',
    { config: own, schema: { summary: 'Make an API token that acts as you', tags, body: named } },
    async (request, reply) =>
      reply.status(201).send(await create(request, { kind: 'token', user: signedInUser(request), ...request.body })),
  );
  app.post(
    '/api/v1/display-links',
    {
      config: admin,
      schema: { summary: 'Make a display link', tags, body: named.extend({ monitor: z.string().default('all') }) },
    },
    async (request, reply) => {
      const { monitor } = wall.view(request.body.monitor);
      const made = await create(request, { kind: 'display', name: request.body.name, monitor });
      // A browser sends no server what follows the #, so no proxy can log it.
      const link = new URL(`/display#${made.secret}`, publicUrl ?? `${request.protocol}://${request.host}`).href;
      return reply.status(201).send({ ...made, link });
    },
  );
  app.put(
    '/api/v1/profile/password',
    { config: { ...own, rateLimit: guesses }, schema: { summary: 'Change your password', tags, body: passwords } },
    async (request, reply) => {
      await reach(accounts.users.changePassword(signedInUser(request), request.body, request.principal!.credential.id));
      return reply.status(204).send();
    },
  );
};
