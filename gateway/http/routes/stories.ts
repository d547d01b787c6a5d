import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Stories } from '../../../streams/services.ts';
import { isoTime } from '../../live/present.ts';
import { presentStory } from '../../report/present-story.ts';
import { reach } from '../errors.ts';

const parameters = z.object({ monitor: z.string().default('all') });

export async function storyRoutes(app: FastifyInstance, { stories }: { stories: Stories }): Promise<void> {
  const options = { config: { access: 'messages:read' } } as const;

  app.get<{ Params: { id: string } }>('/api/v1/hotspots/:id', options, async ({ params, query }) => {
    const { hotspot, ...story } = await reach(stories.of(parameters.parse(query).monitor, params.id));
    return {
      ...hotspot,
      firstSeenAt: isoTime(hotspot.firstSeenAt),
      updatedAt: isoTime(hotspot.updatedAt),
      endedAt: hotspot.endedAt === null ? null : isoTime(hotspot.endedAt),
      ...presentStory(story, isoTime),
    };
  });
}
