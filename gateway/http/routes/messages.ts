import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Inlet } from '../../../streams/services.ts';
import type { Marked, Search, Trace } from '../../../streams/stores/search/contract.ts';
import { isoTime, presentMessage } from '../../live/present.ts';
import { reach } from '../errors.ts';
import { capturePath, identity } from './captures.ts';
import { count, countOr, criteriaParameters, optional } from './search-parameters.ts';

const LARGEST_PUSH_BYTES = 16 * 1024 * 1024;
const tags = ['messages'];
const config = { access: 'messages:read' } as const;

function presentFound({ removedAt, capture, ...message }: Marked & Trace) {
  return {
    ...presentMessage(message),
    removedAt: removedAt === null ? null : isoTime(removedAt),
    original: capture && capturePath(capture),
  };
}

export const messageRoutes: FastifyPluginAsyncZod<{ inlet: Inlet; search: Search }> = async (
  app,
  { inlet, search },
) => {
  // The inlet parses on its own thread. The content type is ignored, since `curl -d` calls everything a form.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  app.post(
    '/api/v1/messages',
    {
      config: { access: 'messages:write', outlastsStore: true, unmetered: true },
      bodyLimit: LARGEST_PUSH_BYTES,
      schema: { summary: 'Push a JSON array of messages', tags },
    },
    async ({ body }, reply) =>
      reply.status(202).send(await reach(inlet.push((body as Buffer | undefined) ?? new Uint8Array()))),
  );

  const searching = criteriaParameters.extend({
    limit: countOr(20, 0, 1000),
    offset: countOr(0, 0, Number.MAX_SAFE_INTEGER),
  });
  app.get(
    '/api/v1/messages',
    { config, schema: { summary: 'Search messages, newest first', tags, querystring: searching } },
    async ({ query: { q: query, ...rest } }) => {
      const { total, items } = await reach(search.find({ query, ...rest }));
      return { total, items: items.map(presentFound) };
    },
  );

  const choosing = criteriaParameters.pick({ source: true });
  app.get(
    '/api/v1/messages/choices',
    { config, schema: { summary: "List the values of a search's filters", tags, querystring: choosing } },
    ({ query }) => reach(search.choices(query.source)),
  );

  const reading = identity.extend({
    q: z.string().default('').describe('A query whose matches are to be marked.'),
    sounds: criteriaParameters.shape.sounds,
    page: optional(count(1, Number.MAX_SAFE_INTEGER)).describe('Without it, the page that has the message.'),
    limit: countOr(50, 1, 500),
  });
  app.get(
    '/api/v1/messages/thread',
    { config, schema: { summary: 'Read a page of the thread that a message is in', tags, querystring: reading } },
    async ({ query: { q: query, ...request } }) => {
      const { message, post, items, ...rest } = await reach(search.thread({ query, ...request }));
      return {
        message: presentFound(message),
        post: post && presentFound(post),
        ...rest,
        items: items.map(presentFound),
      };
    },
  );
};
