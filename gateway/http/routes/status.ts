import type { FastifyContextConfig, FastifyInstance } from 'fastify';
import { statusAnswers, type Vitals } from '../../status.ts';

export async function statusRoutes(app: FastifyInstance, { vitals }: { vitals: Vitals }): Promise<void> {
  for (const [path, answer] of Object.entries(statusAnswers)) {
    const config: FastifyContextConfig =
      path === '/metrics' ? { access: 'metrics:read', outlastsStore: true } : { access: 'public', unmetered: true };
    app.get(path, { config }, async (_, reply) => {
      const { code, type, body } = await answer(vitals, true);
      return reply.status(code).type(type).send(body);
    });
  }
}
