import { Mistake } from '../../processors/mistake.ts';
import { logger } from '../../streams/logger.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { type MonitorRole, monitorRoles, startMonitor } from '../monitor.ts';
import { signInLink } from './accounts.ts';
import { say, untilStopped } from './terminal.ts';

/** Leaves time to exit within the ten seconds that Docker allows before it kills. */
const LONGEST_STOP_MS = 8000;

/** Resolves at a signal, and ends the process if stopping then takes too long. What is cut short resumes from the log. */
async function untilToldToStop(): Promise<void> {
  await untilStopped();
  logger.info('Stopping');
  setTimeout(() => {
    logger.warn('Stopped without waiting any longer for a server. Nothing that was acknowledged is lost.');
    process.exit();
  }, LONGEST_STOP_MS).unref();
}

export async function start(options: { data?: string; port?: string; config?: string; roles?: string }): Promise<void> {
  const settings = loadSettings(options);
  const roles = options.roles === undefined ? monitorRoles : parseRoles(options.roles);
  const stopped = untilToldToStop();
  // A `port` in a shared file or environment is the gateway's, and workers on its host must not take it.
  const workerPort = options.port === undefined || roles.includes('gateway') ? undefined : settings.port;
  const monitor = await startMonitor(settings, { roles, workerPort, reload: () => loadSettings(options) });
  process.on('uncaughtException', (err) => {
    logger.fatal({ err }, 'Crashed');
    process.exit(1);
  });
  console.log(monitor.url ? `Tingfeng is listening on ${monitor.url}` : `Tingfeng is running ${roles.join(', ')}`);
  if (monitor.statusUrl) console.log(`Its health and metrics are on ${monitor.statusUrl}`);
  if (monitor.url) {
    // A secret is shown to a person, and never written to a service's log.
    const link = process.stdout.isTTY && (await signInLink(settings, 'admin', monitor.url).catch(() => null));
    if (link) say(`Sign in (the link works once): ${link}`);
    else console.log('For a sign-in link, run "tingfeng user link" with the same options.');
  }
  await stopped;
  await monitor[Symbol.asyncDispose]();
  logger.info('Stopped');
}

function parseRoles(list: string): MonitorRole[] {
  return [...new Set(list.trim().split(/\s*,\s*/))].map((name) => {
    const role = monitorRoles.find((known) => known === name);
    if (role) return role;
    throw new Mistake(
      'invalid_settings',
      `--roles: there is no role "${name}". Choose from ${monitorRoles.join(', ')}.`,
    );
  });
}
