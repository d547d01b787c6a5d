import type { FastifyReply, FastifyRequest } from 'fastify';
import type { OperationLog } from './operation-log.ts';
import { countRequest } from './request-metrics.ts';

/** nginx's status for a client that left before its answer. */
const ABANDONED = 499;

/** Only of a change that was made: what a refused request names could be anything, even a secret. */
function targetOf({ method, params, body }: FastifyRequest, status: number): string | undefined {
  if (method === 'GET' || method === 'HEAD' || status >= 300) return undefined;
  const { name, id } = params as { name?: unknown; id?: unknown };
  const target = name ?? id ?? (body as { name?: unknown } | undefined)?.name;
  return typeof target === 'string' ? target.slice(0, 200).toWellFormed() : undefined;
}

/** Logs a request when it ends, however it ends. */
export function logWhenDone(operations: OperationLog, request: FastifyRequest, reply: FastifyReply): void {
  const [address, began] = [request.ip, performance.now()];
  reply.raw.once('close', () => {
    const status = reply.raw.headersSent ? reply.statusCode : ABANDONED;
    const target = targetOf(request, status);
    // The pattern, because the path and the query may hold secrets.
    const route = request.routeOptions.url ?? '(unknown)';
    const milliseconds = performance.now() - began;
    countRequest(request.method, route, status, milliseconds);
    operations.add({
      user: request.principal?.name ?? null,
      address,
      method: request.method,
      route,
      ...(target && { target }),
      status,
      milliseconds,
    });
  });
}
