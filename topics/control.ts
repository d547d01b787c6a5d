import { list, nullable, string, type ValueOf, variant } from './avro.ts';
import { type Source, source } from './source.ts';
import { defineTopic, keyOf } from './topic.ts';
import { type Dictionary, dictionary, type Learnt, learnt } from './vocabulary.ts';

const rule = variant('Rule', 'rule', 'What raises an alert.', {
  name: [string, 'Unique among rules.'],
  query: [string, 'In the query language.'],
});
export type Rule = ValueOf<typeof rule>;

const monitor = variant('Monitor', 'monitor', 'A scope with its own hotspots and wall.', {
  name: [string, 'Unique among monitors.'],
  sources: [list(string), 'The sources it covers. Empty means all.'],
  query: [nullable(string), 'What a message must match to count.'],
});
export type Monitor = ValueOf<typeof monitor>;

export type Setting = Rule | Monitor | Source | Dictionary | Learnt;

export const control = defineTopic({
  name: 'control',
  doc: 'Rules, monitors and sources. Every task reads it whole.',
  audience: 'internal',
  keyedBy: 'kind/name',
  retention: { latestOnly: true },
  singlePartition: true,
  records: [rule, monitor, source, dictionary, learnt],
  key: ({ kind, name }) => keyOf(kind, name),
});

/** The whole of `control` at one moment. A change makes a new snapshot, so identity tells whether it changed. */
export interface ControlSnapshot {
  readonly rules: readonly Rule[];
  /** Always holds `all`. */
  readonly monitors: readonly Monitor[];
  readonly sources: readonly Source[];
  readonly dictionary: Dictionary | null;
  readonly learnt: Learnt | null;
}

export function snapshotOf(settings: Iterable<Setting>): ControlSnapshot {
  const all = [...settings].sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    rules: all.filter((setting) => setting.kind === 'rule'),
    monitors: [
      { kind: 'monitor', name: 'all', sources: [], query: null },
      ...all.filter((setting) => setting.kind === 'monitor'),
    ],
    sources: all.filter((setting) => setting.kind === 'source'),
    dictionary: all.find((setting) => setting.kind === 'dictionary') ?? null,
    learnt: all.find((setting) => setting.kind === 'learnt') ?? null,
  };
}
