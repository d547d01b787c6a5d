import type { SourceHealth } from '../../topics/health.ts';
import { rankings } from '../../topics/hotspots.ts';
import { decode } from '../../topics/wire.ts';
import { sharedQuestion } from '../in-time.ts';
import type { Log } from '../log/log.ts';
import { topology } from '../topology.ts';
import type { Roll } from '../watchdog/census.ts';
import { followSources } from '../watchdog/readings.ts';
import type { Registry } from './client.ts';
import { addGauge } from './gauges.ts';

const states = ['starting', 'healthy', 'failing', 'blocked', 'changed', 'silent'] satisfies SourceHealth['state'][];

const KEPT_MS = 90_000;

interface Look {
  readonly at: number;
  readonly lags: (readonly [stage: string, records: number])[];
  readonly roll: Roll;
}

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
  let latest: Look | undefined;

  async function look(): Promise<true> {
    // This fails at once if Kafka is down, where the rest would each try again and again.
    const roll = await census();
    sources ??= (await followSources(log)).sources;
    clock ??= await followClock(log);
    const lags = await Promise.all(topology.map(async ({ name, from }) => [name, await log.lag(name, from)] as const));
    latest = { at: performance.now(), lags, roll };
    return true;
  }
  const ask = sharedQuestion(look, { patienceMs: 4000, freshMs: 1000 });

  return async (registry, named) => {
    const add = addGauge.bind(null, registry);
    add('tingfeng_log_up', 'Whether the log answered this scrape in time.', (await ask()) ? 1 : 0);
    // A log that is only slow answers after the scrape has gone, and that is when its lag is wanted most.
    if (!latest || performance.now() - latest.at > KEPT_MS) return;
    const { lags, roll } = latest;
    const [time, health] = [clock?.(), [...(sources?.values() ?? [])]];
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
