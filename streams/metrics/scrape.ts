import { statfs } from 'node:fs/promises';
import { sharedQuestion } from '../in-time.ts';
import type { Log } from '../log/log.ts';
import type { Roll } from '../watchdog/census.ts';
import { Counter, Registry } from './client.ts';
import { addGauge } from './gauges.ts';
import { pipelineGauges } from './pipeline.ts';
import { type Figures, threadFigures } from './thread-metrics.ts';

export interface Scraped {
  readonly log: Log;
  readonly census: () => Promise<Roll>;
  readonly data: string;
  /** By role, asks its thread. */
  readonly threads: ReadonlyMap<string, () => Promise<Figures>>;
}

/** Prometheus's text format. Only with `named` does it hold anything that a user chose, such as a source's name. */
export type Scrape = (options: { named: boolean }) => Promise<string>;

function addProcess(registry: Registry): void {
  const { user, system } = process.cpuUsage();
  const cpu = new Counter({
    name: 'process_cpu_seconds_total',
    help: 'CPU time of all threads.',
    registers: [registry],
  });
  cpu.inc((user + system) / 1e6);
  addGauge(registry, 'process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss());
  addGauge(registry, 'process_start_time_seconds', 'When the process started.', performance.timeOrigin / 1000);
}

/** Gathers when asked, and waits only so long for any one part. */
export function openScrape({ log, census, data, threads }: Scraped): Scrape {
  const addPipeline = pipelineGauges(log, census);
  const askDisk = sharedQuestion(() => statfs(data), { patienceMs: 2000 });
  const askers = Array.from(threads, ([thread, ask]) => ({ thread, ask: sharedQuestion(ask, { patienceMs: 2000 }) }));
  /** A thread that is too busy to answer stands at what it last said, so that no counter seems to start again. */
  const latest = new Map<string, Figures>();

  return async ({ named }) => {
    const registry = new Registry();
    const answers = askers.map(async ({ thread, ask }): Promise<[{ thread: string }, number]> => {
      const figures = await ask();
      if (figures) latest.set(thread, figures);
      return [{ thread }, figures ? 1 : 0];
    });
    const [answered, disk] = await Promise.all([Promise.all(answers), askDisk(), addPipeline(registry, named)]);
    const add = addGauge.bind(null, registry);
    add('tingfeng_thread_up', "Whether a role's thread answered this scrape in time.", answered);
    add('tingfeng_disk_free_bytes', "Free space on the data folder's disk.", disk && disk.bavail * disk.bsize);
    add('tingfeng_disk_size_bytes', "The size of the data folder's disk.", disk && disk.blocks * disk.bsize);
    addProcess(registry);
    const all = [await registry.getMetricsAsJSON(), await threadFigures(), ...latest.values()];
    return Registry.aggregate(all).metrics();
  };
}
