import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { languages } from '../../../streams/briefings/rendering/words.ts';
import { PAGE_POLICY } from '../../../streams/briefings/rendering/write-html.ts';
import type { Services } from '../../../streams/services.ts';
import { timeZone } from '../../../streams/settings/source-settings.ts';
import { reach } from '../errors.ts';
import { criteriaParameters, optional } from './search-parameters.ts';

const querystring = criteriaParameters
  .pick({ since: true, until: true })
  .extend({
    monitor: optional(z.string().max(1000)),
    hotspot: optional(z.string().max(1000)).describe("The id of one of the monitor's hotspots."),
    format: z.enum(['json', 'html', 'docx']).default('json'),
    language: z.enum(languages).default('zh'),
    zone: timeZone.default('Asia/Shanghai'),
    links: z.enum(['public', 'relative']).default('public'),
  })
  .strict();

export const briefingRoutes: FastifyPluginAsyncZod<{ services: Services }> = async (app, { services }) => {
  const { briefings } = services;
  app.get(
    '/api/v1/briefing',
    {
      config: { access: 'messages:read', rateLimit: { max: 60, timeWindow: '1 minute' } },
      schema: { summary: 'Make a briefing on a monitor or a hotspot', tags: ['briefings'], querystring },
    },
    async ({ query: { format, language, links, monitor = 'all', ...request }, protocol, host }, reply) => {
      const linking = { relativeLinks: links === 'relative', reachedAt: `${protocol}://${host}` };
      const briefing = await reach(briefings.make({ ...request, monitor, ...linking }));
      if (format === 'json') return briefing;
      const { name, type, content } = await reach(briefings.write(briefing, format, language));
      const disposition = format === 'html' ? 'inline' : 'attachment';
      return reply
        .type(type)
        .header('content-disposition', `${disposition}; filename*=UTF-8''${encodeURIComponent(name)}`)
        .header('content-security-policy', `${PAGE_POLICY}; frame-ancestors 'none'`)
        .send(content);
    },
  );
};
