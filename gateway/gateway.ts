import type { AddressInfo } from 'node:net';
import type { Services } from '../streams/services.ts';
import { createApp } from './http/app.ts';
import { OperationLog } from './http/operation-log.ts';
import { cannotListen, urlOf } from './listening.ts';
import { serveAlerts } from './live/alert-feed.ts';
import { serveScreens } from './live/screens.ts';
import { Seats } from './live/seats.ts';
import { openSockets } from './live/sockets.ts';
import { WallState } from './live/wall-state.ts';
import type { Vitals } from './status.ts';

export interface GatewayOptions {
  readonly host: string;
  /** 0 takes a free one. */
  readonly port: number;
  /** Labels the wall as showing made-up data. */
  readonly demo: boolean;
  /** Where users reach it, if that is through a proxy. */
  readonly publicUrl?: string;
  readonly trustedProxies?: string[] | undefined;
  readonly requestsPerMinute: number;
  readonly sockets: number;
  /** Of Kafka's topics, which the schemas' subjects are named after. */
  readonly prefix?: string;
}

export interface Gateway {
  /** Where it listens. */
  readonly url: string;
  close(): Promise<void>;
}

/** How long requests under way get to finish at shutdown. */
const GRACE_MS = 6000;

/** Serves the HTTP API, the web pages and the live feed on one port. */
export async function startGateway(services: Services, options: GatewayOptions, vitals: Vitals): Promise<Gateway> {
  await using parts = new AsyncDisposableStack();
  const publicUrl = options.publicUrl ? new URL(options.publicUrl) : undefined;
  const operations = parts.use(new OperationLog(services.accounts));
  const wall = parts.use(await WallState.follow(services.log, options.demo));
  const app = await createApp({
    services,
    wall,
    operations,
    publicUrl,
    trustedProxies: options.trustedProxies,
    vitals,
    requestsPerMinute: options.requestsPerMinute,
    topicPrefix: options.prefix,
  });
  parts.defer(async () => {
    using _grace = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
    // Node closes only the connections that are idle at the first moment, and keeps the rest alive after their answers.
    using _idle = setInterval(() => app.server.closeIdleConnections(), 100);
    await app.close();
  });
  const { io } = parts.use(openSockets(app.server));
  const guard = { accounts: services.accounts, operations, publicUrl, seats: new Seats(options.sockets) };
  serveScreens(io.of('/'), guard, wall);
  parts.use(await serveAlerts(io.of('/alerts'), guard, services.log));

  await app
    .listen({ host: options.host, port: options.port })
    .catch((error) => cannotListen(error, { ...options, chosenBy: '--port' }));
  const running = parts.move();
  return { url: urlOf(options.host, app.server.address() as AddressInfo), close: () => running.disposeAsync() };
}
