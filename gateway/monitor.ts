import { startClock } from '../streams/clock.ts';
import { replaceControl } from '../streams/control.ts';
import { claimRoles, openLog } from '../streams/log/open-log.ts';
import { logger } from '../streams/logger.ts';
import type { Scrape } from '../streams/metrics/scrape.ts';
import { followSettingsFile } from '../streams/settings/follow-file.ts';
import type { Settings } from '../streams/settings/settings.ts';
import { sideBySide, startRoles, startServices } from '../streams/threads/threads.ts';
import { takeCensus, watchVacancies } from '../streams/watchdog/census.ts';
import { probeLog } from '../streams/watchdog/readiness.ts';
import { serveStatus, type Vitals } from './status.ts';

export const monitorRoles = ['crawl', 'intake', 'hotspots', 'delivery', 'sinks', 'gateway'] as const;
export type MonitorRole = (typeof monitorRoles)[number];

export interface RunningMonitor extends AsyncDisposable {
  /** Null unless it has the gateway's role. */
  readonly url: string | null;
  /** Null unless it has a status port. */
  readonly statusUrl: string | null;
}

interface MonitorOptions {
  readonly roles?: readonly MonitorRole[];
  readonly demo?: boolean;
  /** Reads the settings again, when their file has been saved. */
  readonly reload?: () => Settings;
  /** Where to serve health and metrics, in place of `statusPort`. */
  readonly workerPort?: number | undefined;
}

/** Starts the given roles, each on its own thread but for the gateway, which stays on this one. */
export async function startMonitor(
  settings: Settings,
  { roles = monitorRoles, demo = false, reload, workerPort }: MonitorOptions = {},
): Promise<RunningMonitor> {
  await using stack = new AsyncDisposableStack();
  // The status port opens first and closes last, so that it can say "starting" and "stopping".
  const vitals: Vitals = { status: async () => 'starting', scrape: async () => null };
  const [port, chosenBy] = workerPort === undefined ? [settings.statusPort, 'statusPort'] : [workerPort, '--port'];
  const status = port === undefined ? null : stack.use(await serveStatus(vitals, { ...settings, port, chosenBy }));
  logger.info({ roles, pid: process.pid, statusUrl: status?.url }, 'Starting');

  const log = stack.adopt(await openLog(settings), (it) => it.close());
  // Neither a monitor that is refused nor a worker with no file of its own may wipe the rules in force.
  stack.use(claimRoles(settings, roles));
  if (settings.log) {
    const { joinStores } = await import('../streams/stores/one-folder.ts');
    stack.adopt(await joinStores(settings, settings.log, roles), (it) => it?.stop());
  }
  const isWorker = settings.log !== undefined || !roles.includes('intake');
  if (settings.file || settings.control.length > 0 || !isWorker) await replaceControl(log, settings.control);

  // Roles leave their groups while the gateway finishes its requests, and neither waits for a tick that is stuck.
  const part = sideBySide(stack);
  if (settings.file && reload) part().adopt(followSettingsFile(log, settings, reload), (it) => it.stop());
  const front = part();
  const stageRoles = roles.filter((role) => role !== 'gateway');
  const [services, gateway, threads] = await Promise.all([
    roles.includes('gateway') ? startServices(log, settings, front) : null,
    roles.includes('gateway') ? import('./gateway.ts') : null,
    startRoles(stageRoles, settings, part()),
  ]);
  if (roles.includes('intake')) part().adopt(startClock(log), (it) => it.stop());
  if (stageRoles.length < monitorRoles.length - 1) part().adopt(watchVacancies(settings), (it) => it.stop());
  const server = services && (await gateway?.startGateway(services, { ...settings, demo }, vitals));
  if (server) front.defer(() => server.close());

  const stopping = new AbortController();
  const census = () => takeCensus(settings, stopping.signal);
  let scrape: Promise<Scrape> | undefined;
  vitals.status = probeLog(log);
  vitals.scrape = () =>
    (scrape ??= import('../streams/metrics/scrape.ts').then(({ openScrape }) =>
      openScrape({ log, census, threads, data: settings.data }),
    ));
  stack.defer(() => {
    vitals.status = async () => 'stopping';
    stopping.abort();
  });

  const running = stack.move();
  logger.info({ roles, url: server?.url }, 'Started');
  return {
    url: server?.url ?? null,
    statusUrl: status?.url ?? null,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
