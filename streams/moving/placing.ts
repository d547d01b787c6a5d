import { boardKey } from '../../topics/crawl-reports.ts';
import { type Observation, observations } from '../../topics/observations.ts';
import { partitionOf } from '../../topics/topic.ts';
import { decode } from '../../topics/wire.ts';
import type { NewRecord } from '../log/log.ts';

const EVERY_TASK = Symbol('every task');

/** The key of the records whose task owns something, unless every task has a copy of its own. */
export type Owner = string | typeof EVERY_TASK;
type Placing = (key: string) => Owner;

const byKey: Placing = (key) => key;
const everywhere: Placing = () => EVERY_TASK;

const ofIntake: Record<string, Placing> = {
  seen: byKey,
  outcomes: byKey,
  deleted: byKey,
  'deleted-threads': everywhere,
  clock: everywhere,
  signals: everywhere,
  // Both hold a time up to which an allowance is spent. A task spends its share faster when there are more tasks.
  sampler: everywhere,
  'crawl-budgets': everywhere,
  'crawl-sources': everywhere,
  'crawl-boards': boardKey,
  'crawl-threads': byKey,
  'crawl-rosters': byKey,
  'crawl-deleted': byKey,
};

/**
 * How each table is placed, for every stage that keeps state on several partitions. Stages that count the ticks of
 * intake's partitions need nothing more: each tick says how many there are.
 */
export const placings: Record<string, (table: string) => Placing | undefined> = {
  inbound: (table) => (table === 'stamp' ? everywhere : undefined),
  intake: (table) => ofIntake[table],
  hotspots(table) {
    const [, monitor] = table.split(':');
    if (monitor !== undefined) return () => decodeURIComponent(monitor);
    return table === 'monitors' ? byKey : undefined;
  },
  'hotspot-news': (table) => (table === 'found' ? byKey : undefined),
};

export function ownerOfState(stage: string, table: string, key: string): Owner {
  const placing = placings[stage]?.(table);
  if (!placing) throw new Error(`Nothing says which partition owns the entries of "${table}" in the stage ${stage}`);
  return placing(key);
}

const isBroadcast: { [Kind in Observation['kind']]: (observation: Observation & { kind: Kind }) => boolean } = {
  tick: () => true,
  ready: () => true,
  deletion: ({ wholeThread }) => wholeThread,
  message: () => false,
  correction: () => false,
  entry: () => false,
  completion: () => false,
  poll: () => false,
  threadHealth: () => false,
};

export function ownerOfRecord({ topic, key, value }: NewRecord): Owner {
  if (topic !== observations || !value) return key;
  try {
    const observation = decode(observations, value);
    const isForAll = isBroadcast[observation.kind] as (observation: Observation) => boolean;
    return isForAll(observation) ? EVERY_TASK : key;
  } catch {
    // Intake will send it to dead-letters, and once is enough.
    return key;
  }
}

/** What each task has a copy of can be handed from one task to many, but several copies cannot be merged. */
export function canSpread(before: number, after: number): boolean {
  return before === after || before === 1;
}

/** Where something on `partition` goes, when `before` partitions become `after`. */
export function partitionsFor(owner: () => Owner, partition: number, before: number, after: number): number[] {
  if (before === after) return [partition];
  const key = owner();
  if (key !== EVERY_TASK) return [partitionOf(key, after)];
  return [...Array(after).keys()].filter((heir) => heir % before === partition);
}
