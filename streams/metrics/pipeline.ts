import type { Registry } from '@prometheus-io/client';
import type { SourceHealth } from '../../topics/health.ts';
import { rankings } from '../../topics/hotspots.ts';
import { decode } from '../../topics/wire.ts';
import { sharedQuestion } from '../in-time.ts';
import type { Log } from '../log/log.ts';
import { topology } from '../topology.ts';
import type { Roll } from '../watchdog/census.ts';
import { followSources } from '../watchdog/readings.ts';
import { addGauge } from './gauges.ts';

const states = ['starting', 'healthy', 'failing', 'blocked', 'changed', 'silent'] satisfies SourceHealth['state'][];

/** The time of the latest ranking, which a tick reaches only through intake and hotspots. */
async function followClock(log: Log): Promise<() => number | undefined> {
  const latest = new Map<number, Buffer>();
  await log.follow(rankings, { last: 1 }, (batch) => {
    for (const { partition, value } of batch) if (value) latest.set(partition, value);
  });
  return () =>
    latest.size > 0 ? Math.max(...latest.values().map((value) => decode(rankings, value).time)) : undefined;
}

/** What the log says of the whole monitor, and so the same from every process. It follows topics until the log closes. */
export function pipelineGauges(
  log: Log,
  census: () => Promise<Roll>,
): (registry: Registry, named: boolean) => Promise<void> {
  let sources: Map<string, SourceHealth> | undefined;
  let clock: (() => number | undefined) | undefined;
  const look = sharedQuestion(
    async (): Promise<{ lags: Map<string, number>; roll: Roll; time: number | undefined; health: SourceHealth[] }> => {
      const lags = new Map<string, number>();
      for (const { name, from } of topology) lags.set(name, await log.lag(name, from));
      sources ??= (await followSources(log)).sources;
      clock ??= await followClock(log);
      return { lags, roll: await census(), time: clock(), health: [...sources.values()] };
    },
    { patienceMs: 4000, freshMs: 1000 },
  );

  return async (registry, named) => {
    const seen = await look();
    const add = addGauge.bind(null, registry);
    add('tingfeng_log_up', 'Whether the log answered this scrape in time.', seen ? 1 : 0);
    if (!seen) return;
    const { lags, roll, time, health } = seen;
    add(
      'tingfeng_stage_lag_records',
      'Records that a stage has yet to commit.',
      Array.from(lags, ([stage, lag]) => [{ stage }, lag]),
    );
    add(
      'tingfeng_role_processes',
      'Processes that run a role.',
      Array.from(roll, ([role, hosts]) => [{ role }, hosts.length]),
    );
    add('tingfeng_clock_age_seconds', 'Time since the tick of the latest ranking.', time && (Date.now() - time) / 1000);
    add(
      'tingfeng_sources',
      'Sources in a state.',
      states.map((state) => [{ state }, health.filter((source) => source.state === state).length]),
    );
    if (!named) return;
    add(
      'tingfeng_source_state',
      'The state that a source is in.',
      health.map(({ source, state }) => [{ source, state }, 1]),
    );
  };
}
