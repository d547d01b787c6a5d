import { hostname } from 'node:os';
import { health, type SourceHealth } from '../../topics/health.ts';
import { rankings } from '../../topics/hotspots.ts';
import { imports } from '../../topics/imports.ts';
import { FOLLOWED } from '../../topics/links.ts';
import { type Gauge, type Reading, readings } from '../../topics/readings.ts';
import type { TopicInfo } from '../../topics/topic.ts';
import type { Log, Subscription } from '../log/log.ts';
import { publish, watch } from '../log/records.ts';
import { repeat } from '../repeat.ts';
import type { Stage } from '../tasks/stage.ts';

const READ_EVERY_MS = 10_000;

/** A group that never commits is behind by the whole topic. */
const endOf = (log: Log, topic: TopicInfo): Promise<number> => log.lag('nobody', topic);

async function gaugeOf(log: Log, { name, from }: Stage): Promise<Gauge[]> {
  // Most have nothing waiting, and cost one question.
  if ((await log.lag(name, from)) === 0) return [];
  const endBefore = await endOf(log, from);
  const waiting = await log.lag(name, from);
  return waiting === 0 ? [] : [{ stage: name, waiting, endBefore, endAfter: await endOf(log, from) }];
}

/** The health of each source, kept up to date. Hot pages are left out. */
export async function followSources(log: Log): Promise<Subscription & { sources: Map<string, SourceHealth> }> {
  const sources = new Map<string, SourceHealth>();
  const following = await watch(log, health, 'start', (entries) => {
    for (const { key, value } of entries) {
      if (value && !key.startsWith(FOLLOWED)) sources.set(key, value);
      else sources.delete(key);
    }
  });
  return { sources, stop: () => following.stop() };
}

/** Looks at the pipeline from outside, with no help from any stage. */
export async function openGauges(
  log: Log,
  stages: readonly Stage[],
): Promise<Subscription & { read(time: number): Promise<Reading> }> {
  const following = await followSources(log);
  return {
    stop: () => following.stop(),
    async read(time) {
      const behind: Gauge[] = [];
      for (const stage of stages) behind.push(...(await gaugeOf(log, stage)));
      const ends = { importsEnd: await endOf(log, imports), rankingsEnd: await endOf(log, rankings) };
      const ailments = [...following.sources.values()].filter(({ state }) => state !== 'healthy');
      return { kind: 'reading', host: hostname(), time, behind, ...ends, ailments };
    },
  };
}

/** Every process with the delivery role takes readings, and the one watchdog task judges them. */
export async function startReadings(log: Log, stages: readonly Stage[]): Promise<Subscription> {
  const gauges = await openGauges(log, stages);
  const reading = repeat('look at the pipeline', READ_EVERY_MS, async () =>
    publish(log, [readings.put(await gauges.read(Date.now()))]),
  );
  return {
    async stop() {
      await Promise.all([reading.stop(), gauges.stop()]);
    },
  };
}
