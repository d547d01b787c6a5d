import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { WallState } from '../../live/wall-state.ts';

const parameters = z.object({ monitor: z.string().default('all') });

/** What the wall shows, for programs that would rather ask than listen. */
export async function wallRoutes(app: FastifyInstance, { wall }: { wall: WallState }): Promise<void> {
  const config = { access: 'wall:read' } as const;
  const viewFor = (request: FastifyRequest) => wall.view(parameters.parse(request.query).monitor);

  app.get('/api/v1/hotspots', { config }, (request) => {
    const { monitor, stale, ranking } = viewFor(request);
    const { hotspots, ...window } = ranking ?? { time: null, count: 0, positive: 0, negative: 0, hotspots: [] };
    return { monitor, stale, ...window, items: hotspots };
  });
  app.get('/api/v1/links', { config }, (request) => {
    const { monitor, stale, links } = viewFor(request);
    return { monitor, stale, ...(links ?? { time: null, pages: [], sites: [] }) };
  });
  app.get('/api/v1/alerts', { config }, (request) => ({ items: viewFor(request).alerts }));
  app.get('/api/v1/sources', { config }, (request) => ({ items: viewFor(request).sources }));
}
