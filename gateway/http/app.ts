import { fastifyCookie } from '@fastify/cookie';
import { fastifyHelmet } from '@fastify/helmet';
import { type FastifyInstance, fastify } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { Mistake } from '../../processors/mistake.ts';
import type { Services } from '../../streams/services.ts';
import type { WallState } from '../live/wall-state.ts';
import type { Vitals } from '../status.ts';
import { guardRoutes } from './access.ts';
import { refuseUnreadable, sendError } from './errors.ts';
import { describeApi } from './openapi.ts';
import { logWhenDone } from './operation-hook.ts';
import type { OperationLog } from './operation-log.ts';
import { alertingRoutes } from './routes/alerting.ts';
import { briefingRoutes } from './routes/briefings.ts';
import { captureRoutes } from './routes/captures.ts';
import { correctionRoutes } from './routes/corrections.ts';
import { cubeRoutes } from './routes/cube.ts';
import { curationRoutes } from './routes/curation.ts';
import { deletionRoutes } from './routes/deletions.ts';
import { deliveryRoutes } from './routes/deliveries.ts';
import { exportRoutes } from './routes/exports.ts';
import { inboxRoutes } from './routes/inbox.ts';
import { messageRoutes } from './routes/messages.ts';
import { operationRoutes } from './routes/operations.ts';
import { pageRoutes } from './routes/pages.ts';
import { registryRoutes } from './routes/registry.ts';
import { secretRoutes } from './routes/secrets.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { setupRoutes } from './routes/setup.ts';
import { shortLinkRoutes } from './routes/short-links.ts';
import { statusRoutes } from './routes/status.ts';
import { storyRoutes } from './routes/stories.ts';
import { userRoutes } from './routes/users.ts';
import { wallRoutes } from './routes/wall.ts';
import { throttle } from './throttle.ts';

interface Parts {
  readonly services: Services;
  readonly wall: WallState;
  readonly operations: OperationLog;
  readonly publicUrl: URL | undefined;
  readonly trustedProxies: string[] | undefined;
  readonly vitals: Vitals;
  readonly topicPrefix: string | undefined;
  readonly requestsPerMinute: number;
}

/** Helmet's own policy upgrades every request to https, which breaks a wall on a plain-http LAN address. */
const contentSecurityPolicy = {
  useDefaults: false,
  directives: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
};

export async function createApp({
  services,
  wall,
  operations,
  publicUrl,
  trustedProxies,
  vitals,
  requestsPerMinute,
  topicPrefix,
}: Parts): Promise<FastifyInstance> {
  const secure = publicUrl?.protocol === 'https:';
  const app = fastify({
    bodyLimit: 64 * 1024,
    requestTimeout: 120_000,
    trustProxy: trustedProxies ?? (publicUrl ? 'loopback' : false),
    // A query in Chinese takes nine bytes a character in an address.
    http: { maxHeaderSize: 256 * 1024 },
    routerOptions: { maxParamLength: 1000 },
    clientErrorHandler: refuseUnreadable,
    frameworkErrors(error, request, reply) {
      logWhenDone(operations, request, reply);
      sendError(error, request, reply);
    },
    // Its answer has another shape than ours, and requests can be served to the end.
    return503OnClosing: false,
  });
  app.addHook('onRequest', async (request, reply) => logWhenDone(operations, request, reply));
  await app.register(fastifyHelmet, {
    contentSecurityPolicy,
    // Under `no-referrer`, a browser may give our own pages' origin as null.
    referrerPolicy: { policy: 'same-origin' },
    xFrameOptions: { action: 'deny' },
    strictTransportSecurity: secure && { includeSubDomains: false },
    // Browsers refuse these two on plain http, and complain.
    crossOriginOpenerPolicy: secure,
    originAgentCluster: secure,
  });
  await app.register(fastifyCookie, { hook: false });

  app.addHook('onRequest', async (_, reply) => {
    reply.header('cache-control', 'no-store');
  });
  guardRoutes(app, services.accounts, publicUrl, await throttle(app, requestsPerMinute));
  app.setValidatorCompiler(validatorCompiler);
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(() => {
    throw new Mistake('not_found', 'Nothing is here. The API is under /api/v1, and the wall is at /.');
  });

  await describeApi(app);
  await app.register(statusRoutes, { vitals });
  await app.register(pageRoutes);
  await app.register(sessionRoutes, { accounts: services.accounts, secure });
  await app.register(userRoutes, { accounts: services.accounts, alerting: services.alerting });
  await app.register(secretRoutes, { accounts: services.accounts, wall, publicUrl });
  await app.register(operationRoutes, { accounts: services.accounts });
  await app.register(messageRoutes, services);
  await app.register(alertingRoutes, { alerting: services.alerting });
  await app.register(correctionRoutes, services);
  await app.register(captureRoutes, { originals: services.originals });
  await app.register(storyRoutes, { stories: services.stories });
  await app.register(inboxRoutes, { inbox: services.inbox });
  await app.register(deliveryRoutes, { inbox: services.inbox });
  await app.register(shortLinkRoutes, { shortLinks: services.shortLinks, publicUrl });
  await app.register(wallRoutes, { wall, history: services.history });
  await app.register(setupRoutes, { services });
  await app.register(curationRoutes, { services });
  await app.register(deletionRoutes, { services });
  await app.register(cubeRoutes, { services });
  await app.register(briefingRoutes, { services });
  await app.register(exportRoutes, { services });
  await app.register(registryRoutes, { prefix: '/registry', topicPrefix });
  return app;
}
