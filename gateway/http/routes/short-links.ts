import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Mistake } from '../../../processors/mistake.ts';
import { shortAddress, webAddress } from '../../../streams/delivery/links.ts';
import type { ShortLinks } from '../../../streams/inbox/contract.ts';
import { fieldLimits } from '../../../streams/sources/limits.ts';
import type { ShortLink } from '../../../streams/stores/short-links.ts';
import { isoTime } from '../../live/present.ts';
import { reach } from '../errors.ts';

const LONGEST_LIFE_MS = 366 * 86_400_000;

const wanted = z.strictObject({
  url: z.string().max(fieldLimits.url).transform(webAddress).pipe(z.string('must be an http or https address')),
  expiresAt: z.iso
    .datetime({ offset: true })
    .transform(Date.parse)
    .refine((time) => time > Date.now() && time <= Date.now() + LONGEST_LIFE_MS, 'must be within the coming year')
    .optional(),
});

/** For someone who tapped a link, and has no use for JSON. */
const apologies: Record<string, { status: number; text: string }> = {
  not_found: { status: 404, text: '链接不存在或早已过期。\nThis link does not exist, or expired long ago.' },
  expired: { status: 410, text: '链接已过期。\nThis link has expired.' },
};

const params = z.object({ code: z.string() });
const tags = ['short links'];

export const shortLinkRoutes: FastifyPluginAsyncZod<{ shortLinks: ShortLinks; publicUrl: URL | undefined }> = async (
  app,
  { shortLinks, publicUrl },
) => {
  const rateLimit = { max: 120, timeWindow: '1 minute' };
  const present = ({ protocol, host }: FastifyRequest, link: ShortLink) => ({
    ...link,
    link: shortAddress(link.code, publicUrl ?? `${protocol}://${host}`),
    expiresAt: isoTime(link.expiresAt),
  });

  app.post(
    '/api/v1/short-links',
    { config: { access: 'signed-in', rateLimit }, schema: { summary: 'Shorten an address', tags, body: wanted } },
    async (request, reply) => {
      const { url, expiresAt } = request.body;
      return reply.status(201).send(present(request, await reach(shortLinks.create(url, expiresAt))));
    },
  );
  app.get(
    '/api/v1/short-links/:code',
    { config: { access: 'signed-in' }, schema: { summary: 'One short link, with its clicks', tags, params } },
    async (request) => present(request, await reach(shortLinks.get(request.params.code))),
  );

  app.route({
    method: ['GET', 'HEAD'],
    url: '/s/:code',
    config: { access: 'public', rateLimit },
    schema: { params },
    async handler({ params, method, headers }, reply) {
      try {
        return reply.redirect(await reach(shortLinks.follow(params.code, method === 'GET')), 302);
      } catch (error) {
        const apology = error instanceof Mistake && headers.accept?.includes('text/html') && apologies[error.code];
        if (!apology) throw error;
        return reply.status(apology.status).type('text/plain; charset=utf-8').send(apology.text);
      }
    },
  });
};
