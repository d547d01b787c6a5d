import { compare } from './order.ts';
import { type Unit, WINDOW_MS } from './window.ts';

const HALF_LIFE_MS = 6 * 3_600_000;
/** Answering takes less than starting a thread, and a story told in many places matters more than one long quarrel. */
const REPLY_SHARE = 0.5;
const TREND_POINTS = 24;
const SHORTEST_TREND_MS = 5 * 60_000;

/** Heat that was added at one time. */
export interface Spark {
  readonly time: number;
  readonly heat: number;
}

export function cooled(heat: number, elapsed: number): number {
  return heat * 2 ** (-elapsed / HALF_LIFE_MS);
}

/**
 * The heat that each of a hotspot's messages adds: weight × influence, ÷ 2 for a reply, ÷ n for the nth near-copy of a
 * wording, and ÷ n² for an author's nth best message. So a thousand pasted copies count as 7.5 messages, and one author
 * as 1.6 at most.
 */
export function sparksOf(units: Unit[]): (Spark & { readonly unit: Unit })[] {
  const sparks = units.map((unit) => ({
    unit,
    time: unit.time,
    heat: (unit.weight * unit.influence * (unit.thread === unit.message ? 1 : REPLY_SHARE)) / (1 + unit.copies),
  }));
  for (const [author, own] of Map.groupBy(sparks, ({ unit }) => unit.author)) {
    if (author === null || own.length === 1) continue;
    own.sort((a, b) => cooled(b.heat, a.time - b.time) - a.heat || compare(a.unit.message, b.unit.message));
    own.forEach((spark, better) => (spark.heat /= (better + 1) ** 2));
  }
  return sparks;
}

/** A hotspot's heat at any time from its latest message on, and how it got there. */
export class Heat {
  readonly #latest: number;
  readonly #earliest: number;
  readonly #times: number[];
  /** What is left of each spark at the time of the latest. */
  readonly #embers: number[];
  readonly atLatest: number;

  constructor(sparks: Spark[]) {
    this.#times = sparks.map(({ time }) => time);
    this.#latest = this.#times.reduce((a, b) => Math.max(a, b), 0);
    this.#earliest = this.#times.reduce((a, b) => Math.min(a, b), this.#latest);
    this.#embers = sparks.map(({ time, heat }) => cooled(heat, this.#latest - time));
    this.atLatest = this.#embers.reduce((sum, ember) => sum + ember, 0);
  }

  at(time: number): number {
    return cooled(this.atLatest, time - this.#latest);
  }

  /** Just before its first message in the window. */
  trendStart(now: number): number {
    return now - Math.min(WINDOW_MS, Math.max(SHORTEST_TREND_MS, Math.round(1.05 * (now - this.#earliest))));
  }

  /** At even steps from `trendStart`. */
  trendTo(now: number): number[] {
    const last = TREND_POINTS - 1;
    const step = (now - this.trendStart(now)) / last;
    const added = new Float64Array(TREND_POINTS);
    this.#times.forEach(
      (time, at) => (added[Math.max(0, last - Math.floor((now - time) / step))]! += this.#embers[at]!),
    );
    let sum = 0;
    return [...added].map((embers, point) =>
      rounded(cooled((sum += embers), now - (last - point) * step - this.#latest)),
    );
  }
}

export function rounded(heat: number): number {
  return Math.round(heat * 1000) / 1000;
}
