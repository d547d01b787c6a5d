import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Mistake } from '../../../processors/mistake.ts';
import { inbound } from '../../../topics/inbound.ts';
import { observations } from '../../../topics/observations.ts';
import type { Settings } from '../../settings/settings.ts';
import { Cluster, greet } from './cluster.ts';

/** A running monitor ticks each second. */
const GLANCE_MS = 1200;

/** Kafka has no snapshot across topics. This throws if they are being written, and so does the check that it returns. */
export async function expectStillness(settings: Settings): Promise<() => Promise<void>> {
  async function look(): Promise<Map<string, number[]>> {
    using cluster = new Cluster(settings);
    const ends = await cluster.allEnds();
    // Outside producers may go on. What they add is only later than the copy.
    ends.delete(inbound.name);
    return ends;
  }
  await greet(settings);
  const first = await look();
  if (!first.get(observations.name)?.length) {
    throw new Mistake('no_monitor', `Kafka has no topics that begin with "${settings.prefix}". Check "prefix".`);
  }
  async function check(): Promise<void> {
    if (isDeepStrictEqual(await look(), first)) return;
    throw new Mistake(
      'monitor_running',
      'The topics on Kafka are being written to. Stop every instance, and try again.',
    );
  }
  await sleep(GLANCE_MS);
  await check();
  return check;
}
