import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { logger } from '../streams/logger.ts';
import type { Scrape } from '../streams/metrics/scrape.ts';
import type { Status } from '../streams/watchdog/readiness.ts';
import { cannotListen, urlOf } from './listening.ts';

/** What a process says of itself. */
export interface Vitals {
  status(): Promise<Status>;
  /** Null until it has started. */
  scrape(): Promise<Scrape | null>;
}

export interface Answer {
  readonly code: number;
  readonly type: string;
  readonly body: string;
}

const json = (code: number, body: object): Answer => ({ code, type: 'application/json', body: JSON.stringify(body) });

/** By path. The gateway and the status port give the same answers, but that only the gateway's may name things. */
export const statusAnswers = {
  '/livez': async () => json(200, { status: 'ok' }),
  async '/healthz'(vitals) {
    const status = await vitals.status();
    return json(status === 'ok' ? 200 : 503, { status });
  },
  async '/metrics'(vitals, named) {
    const scrape = await vitals.scrape();
    if (!scrape) return json(503, { status: 'starting' });
    return { code: 200, type: 'text/plain; version=0.0.4; charset=utf-8', body: await scrape({ named }) };
  },
} satisfies Record<string, (vitals: Vitals, named: boolean) => Promise<Answer>>;

async function answerTo(url: string, vitals: Vitals): Promise<Answer> {
  const [, answer] = Object.entries(statusAnswers).find(([path]) => path === url.split('?')[0]) ?? [];
  if (!answer) return json(404, { error: { code: 'not_found', message: 'Here are /healthz, /livez and /metrics.' } });
  return answer(vitals, false).catch((err: unknown) => {
    logger.error({ err }, 'A request failed');
    return json(500, { error: { code: 'internal', message: "The request failed. The server's log says why." } });
  });
}

/** Serves health and metrics with no sign-in. Not on Fastify, which a worker has no other use for. */
export async function serveStatus(
  vitals: Vitals,
  place: { host: string; port: number; chosenBy: string },
): Promise<Disposable & { url: string }> {
  const server = createServer({ headersTimeout: 10_000, requestTimeout: 10_000 }, ({ url = '' }, response) => {
    void answerTo(url, vitals).then(({ code, type, body }) =>
      response.writeHead(code, { 'content-type': type, 'cache-control': 'no-store' }).end(body),
    );
  });
  await once(server.listen(place.port, place.host), 'listening').catch((error) => cannotListen(error, place));
  return {
    url: urlOf(place.host, server.address() as AddressInfo),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
