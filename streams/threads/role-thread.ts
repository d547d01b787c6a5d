import { getPriority, setPriority } from 'node:os';
import { followControl } from '../control.ts';
import { openLog } from '../log/open-log.ts';
import { meterOf } from '../metrics/stage-meter.ts';
import { type Figures, threadFigures } from '../metrics/thread-metrics.ts';
import { repeat } from '../repeat.ts';
import { resourcesOf } from '../resources.ts';
import type { Settings } from '../settings/settings.ts';
import { refillSearch } from '../stores/search/refill.ts';
import { runStages } from '../tasks/run-stages.ts';
import type { StageRole } from '../tasks/stage.ts';
import { stagesOf, topology } from '../topology.ts';
import { startReadings } from '../watchdog/readings.ts';
import { serve } from './thread.ts';

/** No keyword alert waits for the bulk roles, so they commit seldom and give way on the CPU. */
const BULK_PACE_MS = 200;

/** A third of an ordinary thread's share. With much less, a busy host starves them out of Kafka's groups. */
const BULK_NICENESS = 5;

interface RoleOptions {
  readonly role: StageRole;
  readonly settings: Settings;
  readonly besideIntake: boolean;
}

/** Runs one role's stages. A thread for each keeps clustering, crawling and slow stores out of the way of alerts. */
export async function openRole({ role, settings, besideIntake }: RoleOptions): Promise<{
  figures(): Promise<Figures>;
  close(): Promise<void>;
}> {
  const bulk = role === 'hotspots' || role === 'sinks';
  // Only Linux gives a thread a priority of its own.
  if (bulk && besideIntake && process.platform === 'linux') setPriority(Math.max(getPriority(), BULK_NICENESS));
  await using opened = new AsyncDisposableStack();
  const log = opened.adopt(await openLog(settings, role), (it) => it.close());
  const control = await followControl(log);
  const resources = opened.adopt(resourcesOf({ ...settings, monitoring: true }, log, control), (it) => it.close());
  // A model that cannot be loaded should stop the start, and not leave a monitor that looks ready.
  if (role === 'intake') await resources.classifier();
  // The archive has files to mend, ship and expire even while there is nothing to crawl.
  if (role === 'crawl') await resources.crawler();
  opened.adopt(await runStages(stagesOf([role]), resources, bulk ? BULK_PACE_MS : 0, meterOf), (it) => it.stop());
  if (role === 'delivery') opened.adopt(await startReadings(log, topology), (it) => it.stop());
  if (role === 'sinks') {
    const sweeping = repeat('apply retention to the log', 60_000, async () => log.sweep?.(Date.now()));
    opened.defer(() => sweeping.stop());
    const storing = stagesOf([role]).filter(({ name }) => name.endsWith('-to-stores'));
    const refilling = repeat('fill the search index', 5_000, (stopping) => refillSearch(storing, resources, stopping));
    opened.defer(() => refilling.stop());
  }
  const running = opened.move();
  return { figures: threadFigures, close: () => running.disposeAsync() };
}

serve(openRole);
