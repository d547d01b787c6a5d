import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { pages } from '../../../streams/stores/accounts/pages.ts';

const webFolder = fileURLToPath(import.meta.resolve('#package/dist/web'));

/** The web app holds no data, so anyone may load it. It sends those who are not signed in to the sign-in page. */
export async function pageRoutes(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, { root: webFolder, serve: false });
  const config = { access: 'public', unmetered: true } as const;

  // The page is never cached: its size and date may be the same in two releases, though it names other assets.
  const uncached = { cacheControl: false, etag: false, lastModified: false };
  for (const { path } of pages) {
    app.get(path, { config }, (_, reply) => reply.sendFile('index.html', uncached));
  }
  // An asset's name changes with its content.
  app.get<{ Params: { file: string } }>('/assets/:file', { config }, (request, reply) =>
    reply.sendFile(request.params.file, `${webFolder}/assets`, { maxAge: '1y', immutable: true }),
  );
}
