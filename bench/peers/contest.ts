export interface Setting {
  /** The folder with `streams/`, `labelled/` and `pages/`. */
  readonly data: string;
  /** A size, as `--scale` makes it. */
  readonly scaled: (size: number) => number;
  /** A new, empty folder, which is removed at the end. */
  readonly folder: () => string;
  /** The broker's URL. It starts when it is first asked for. */
  readonly kafka: () => Promise<string>;
}

export interface Result<Output> {
  /** By unit. */
  readonly figures: Readonly<Record<string, number>>;
  readonly output: Output;
}

/** One line of the table. */
export interface Comparison {
  readonly work: string;
  readonly unit: string;
  readonly peer: string;
  /** Our side, where a contest has more than one. */
  readonly ours?: string;
  /** How many times better ours should be. */
  readonly target?: number;
  readonly lessIsBetter?: true;
}

export const OURS = 'Tingfeng';

export interface Contest<Output = unknown> {
  /** Each does the work once. Ours is named `OURS`, and the others' outputs are checked against it. */
  readonly sides: Readonly<Record<string, () => Promise<Result<Output>>>>;
  readonly comparisons: readonly Comparison[];
  /** Says how far two outputs agree, and throws if they show that the two did not do the same work. */
  check(ours: Output, other: Output): string;
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

/** A share as a percentage, if it is high enough. */
export function agreed(share: number, least: number, what: string): string {
  const said = `${(100 * share).toFixed(1)}% ${what}`;
  if (share >= least) return said;
  throw new Error(`The outputs differ: ${said}, where ${100 * least}% is expected.`);
}

/** The share of the first lists' items that the second lists have too. */
export function sharedItems(pairs: readonly (readonly [string[], string[]])[]): number {
  const found = pairs.flatMap(([some, others]) => some.map((item) => others.some((other) => other.includes(item))));
  return found.filter(Boolean).length / found.length;
}
