import type { FastifyReply } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Mistake } from '../../../processors/mistake.ts';
import type { Accounts, Session } from '../../../streams/stores/accounts/contract.ts';
import { cookieName, displayCookieName, sessionCookie } from '../credentials.ts';
import { reach } from '../errors.ts';
import { guardAccounts, guesses } from '../throttle.ts';

const tags = ['sessions'];
const signIn = z.object({ name: z.string().max(256), password: z.string().max(1024) });
const secretGiven = z.object({ secret: z.string() });
/** The longest that browsers keep a cookie. */
const DISPLAY_COOKIE_SECONDS = 400 * 86_400;

export const sessionRoutes: FastifyPluginAsyncZod<{ accounts: Accounts; secure: boolean }> = async (
  app,
  { accounts, secure },
) => {
  const guarded = guardAccounts(app);
  // Lax, since a browser withholds a Strict cookie from a wall that is opened by a link in a chat or a mail.
  const cookie = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;
  const begin = (reply: FastifyReply, { secret, expiresAt }: Session) =>
    reply.setCookie(cookieName(reply.request.headers), secret, {
      ...cookie,
      maxAge: Math.floor((expiresAt - Date.now()) / 1000),
    });

  app.get(
    '/api/v1/session',
    { config: { access: 'signed-in-or-display' }, schema: { summary: 'Who is asking, and what they may do', tags } },
    (request) => request.principal,
  );

  app.post(
    '/api/v1/session',
    { config: { access: 'public', rateLimit: guesses }, schema: { summary: 'Sign in', tags, body: signIn } },
    async (request, reply) => {
      const device = {
        address: request.ip.slice(0, 100),
        browser: request.headers['user-agent']?.slice(0, 300) ?? null,
      };
      const session = await guarded(request, reply, () =>
        reach(accounts.signIn(request.body.name, request.body.password, device)),
      );
      if (!session) throw new Mistake('wrong_password', 'The name or the password is wrong.');
      request.principal = await reach(accounts.identify(session.secret));
      return begin(reply, session).send(request.principal);
    },
  );

  app.delete(
    '/api/v1/session',
    { config: { access: 'signed-in' }, schema: { summary: 'Sign out', tags } },
    async (request, reply) => {
      const secret = sessionCookie(request.headers);
      if (!secret)
        throw new Mistake(
          'no_session',
          'Only a browser session can sign out. For a token, run `tingfeng token revoke`.',
        );
      await reach(accounts.signOut(secret));
      return reply.clearCookie(cookieName(request.headers), cookie).status(204).send();
    },
  );

  app.post(
    '/api/v1/session/display',
    {
      config: { access: 'public' },
      schema: { summary: 'Open a display link in this browser', tags, body: secretGiven },
    },
    async (request, reply) => {
      const { secret } = request.body;
      const display = await reach(accounts.identify(secret));
      if (display?.monitor === undefined) throw new Mistake('expired', 'That display link is unknown or was revoked.');
      request.principal = display;
      const name = displayCookieName(request.headers, display.monitor);
      return reply.setCookie(name, secret, { ...cookie, maxAge: DISPLAY_COOKIE_SECONDS }).send(display);
    },
  );

  app.get(
    '/sign-in/:secret',
    { config: { access: 'public' }, schema: { params: secretGiven } },
    async (request, reply) => {
      // Link checkers look before the person does.
      if (request.method === 'HEAD') return reply.send();
      const session = await reach(accounts.redeem(request.params.secret));
      const secret = session?.secret ?? sessionCookie(request.headers);
      request.principal = secret ? await reach(accounts.identify(secret)) : null;
      if (session) begin(reply, session);
      return reply.redirect(request.principal ? '/' : '/sign-in?link=used', 303);
    },
  );
};
