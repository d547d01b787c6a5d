import { availableParallelism, cpus, machine, totalmem } from 'node:os';
import { type Comparison, OURS, whole } from './contest.ts';

/** Each run's figures, by side. */
export type Runs = ReadonlyMap<string, readonly Readonly<Record<string, number>>[]>;

const shown = (value: number): string => (value >= 100 ? whole(value) : value.toPrecision(3));

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function withSpread(middle: number, values: number[], sign = ''): string {
  const spread = values.length > 1 ? ` (${shown(Math.min(...values))}–${shown(Math.max(...values))})` : '';
  return `${shown(middle)}${sign}${spread}`;
}

export const heading = [
  '| Work | Measure | Peer | Ours | Theirs | Ours is better by | Target | Result |',
  '| --- | --- | --- | --- | --- | --- | --- | --- |',
].join('\n');

export function row({ work, unit, peer, ours = OURS, target, lessIsBetter }: Comparison, runs: Runs): string {
  const valuesOf = (side: string): number[] => (runs.get(side) ?? []).map((figures) => figures[unit] ?? Number.NaN);
  const [our, their] = [valuesOf(ours), valuesOf(peer)];
  const ratioOf = (a: number, b: number): number => (lessIsBetter ? b / a : a / b);
  const ratio = ratioOf(median(our), median(their));
  const ratios = our.map((value, run) => ratioOf(value, their[run]!));
  const verdict = target ? [`${target}×`, ratio >= target ? 'met' : '**missed**'] : ['none', ''];
  const figures = [withSpread(median(our), our), withSpread(median(their), their), withSpread(ratio, ratios, '×')];
  return `| ${[work, unit, peer, ...figures, ...verdict].join(' | ')} |`;
}

export function hardware(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${availableParallelism()} cores of ${cpus()[0]?.model} (${machine()}), ${memory}`;
}
