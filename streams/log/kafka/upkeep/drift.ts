import { inbound } from '../../../../topics/inbound.ts';
import { inSyncOf } from '../replication.ts';
import { MAX_INBOUND_BYTES } from '../topics.ts';
import { type Configs, type Inspected, replicasOf, type TopicSettings } from './inspect.ts';

/** A setting of a topic that is not as wanted, in a way that matters. */
export interface Drift {
  readonly setting: string;
  readonly actual: string;
  readonly wanted: string;
  readonly level: 'fault' | 'warning';
  /** What comes of it. */
  readonly harm: string;
}

type Rule = [setting: string, matters: (actual: string, wanted: string) => boolean, Drift['level'], harm: string];

/** Kafka writes "no limit" as -1. */
const size = (value: string): number => (Number(value) < 0 ? Infinity : Number(value));
const less = (actual: string, wanted: string): boolean => size(actual) < size(wanted);
const more = (actual: string, wanted: string): boolean => size(actual) > size(wanted);
const differs = (actual: string, wanted: string): boolean =>
  actual
    .split(/\s*,\s*/)
    .sort()
    .join() !== wanted;

const forAll: Rule[] = [
  ['cleanup.policy', differs, 'fault', 'records that are needed go, or deleted ones stay'],
  ['max.message.bytes', less, 'fault', 'a large record is refused'],
  ['min.insync.replicas', less, 'fault', 'an acknowledged record may be lost with a broker'],
  ['unclean.leader.election.enable', differs, 'fault', 'an acknowledged record may be lost with a broker'],
  ['message.timestamp.type', differs, 'fault', "the clock follows each host's time, and not the broker's"],
  ['delete.retention.ms', less, 'fault', 'a reader that was away may miss a deletion'],
  ['max.compaction.lag.ms', more, 'warning', 'a deleted message stays for longer'],
  ['segment.ms', more, 'warning', 'a deleted message stays for longer'],
];
const forExpiring: Rule[] = [
  ['retention.ms', less, 'warning', 'records may go before they are read'],
  ['retention.ms', more, 'warning', 'a deleted message stays for longer'],
  ['retention.bytes', less, 'warning', 'records may go before they are read'],
];
const forInbound: Rule[] = [
  ['max.message.bytes', more, 'fault', `a bad record over ${MAX_INBOUND_BYTES / 2 ** 20} MB may not fit a dead letter`],
  ['compression.type', differs, 'warning', "a producer's batch may be of any size once it is unpacked"],
];

export const isRetention = ({ setting }: Drift): boolean => setting.startsWith('retention.');

export function driftOf(topic: Inspected, { values }: Configs, settings: TopicSettings): Drift[] {
  const replicas = replicasOf(topic);
  const goals: Record<string, string> = {
    ...Object.fromEntries(topic.wanted.configEntries?.map(({ name, value }) => [name, value]) ?? []),
    'min.insync.replicas': String(Math.min(replicas, inSyncOf(replicas, settings))),
    'unclean.leader.election.enable': 'false',
    'retention.bytes': '-1',
  };
  const rules: Rule[] = [
    ...forAll,
    ['min.insync.replicas', (actual) => Number(actual) > replicas, 'fault', 'there are not that many copies'],
    ...(goals['cleanup.policy']?.includes('delete') ? forExpiring : []),
    ...(topic.name === settings.prefix + inbound.name ? forInbound : []),
  ];
  return rules.flatMap(([setting, matters, level, harm]) => {
    const [actual, wanted] = [values[setting], goals[setting]];
    return actual && wanted && matters(actual, wanted) ? { setting, actual, wanted, level, harm } : [];
  });
}
