import { combine } from '../keywords/hash.ts';

/** How well each of some other points would serve a point as its exemplar. Points that are not listed can't. */
export type Candidates = readonly (readonly [point: number, similarity: number])[];

export interface Settings {
  /** A point's similarity to itself. The higher it is, the more clusters there are. */
  readonly preference: number;
  readonly damping: number;
  /** It has converged once the exemplars have stayed the same for this many rounds. */
  readonly steadyRounds: number;
  readonly maxRounds: number;
}

/** Ties make messages oscillate, so each similarity is moved by up to this much, the same way in every run. */
const JITTER = 1e-7;

/**
 * Affinity propagation (Frey and Dueck, 2007) on a sparse matrix, giving each point's exemplar. If it does not converge,
 * the points that were exemplars in most of the later rounds are taken.
 */
export function propagateAffinity(
  points: readonly Candidates[],
  { preference, damping, steadyRounds, maxRounds }: Settings,
): { exemplars: number[]; converged: boolean } {
  // Each point's row of edges starts with the one to itself.
  const size = points.length;
  const starts = new Int32Array(size + 1);
  points.forEach((candidates, point) => (starts[point + 1] = starts[point]! + 1 + candidates.length));
  const edges = starts[size]!;
  const targets = new Int32Array(edges);
  const similarity = new Float64Array(edges);
  points.forEach((candidates, point) => {
    let edge = starts[point]!;
    for (const [target, value] of [[point, preference] as const, ...candidates]) {
      targets[edge] = target;
      similarity[edge++] = value + (JITTER * combine(point, target)) / 2 ** 31;
    }
  });
  const responsibility = new Float64Array(edges);
  const availability = new Float64Array(edges);
  const support = new Float64Array(size);

  /** Each point tells its candidates how much better they suit it than the best of the others. */
  function sendResponsibilities(): void {
    support.fill(0);
    for (let point = 0; point < size; point++) {
      const first = starts[point]!;
      const end = starts[point + 1]!;
      let best = -Infinity;
      // Finite, for a point with no candidate but itself.
      let second = preference - 1e6;
      let bestEdge = first;
      for (let edge = first; edge < end; edge++) {
        const value = availability[edge]! + similarity[edge]!;
        if (value > best) {
          second = Math.max(second, best);
          best = value;
          bestEdge = edge;
        } else if (value > second) second = value;
      }
      for (let edge = first; edge < end; edge++) {
        const fresh = similarity[edge]! - (edge === bestEdge ? second : best);
        const value = (responsibility[edge] = damping * responsibility[edge]! + (1 - damping) * fresh);
        if (edge === first || value > 0) support[targets[edge]!]! += value;
      }
    }
  }

  /** Each candidate tells its points how much support it has from the others. */
  function sendAvailabilities(): void {
    for (let point = 0; point < size; point++) {
      const first = starts[point]!;
      for (let edge = first; edge < starts[point + 1]!; edge++) {
        const others =
          support[targets[edge]!]! - (edge === first ? responsibility[edge]! : Math.max(0, responsibility[edge]!));
        availability[edge] =
          damping * availability[edge]! + (1 - damping) * (edge === first ? others : Math.min(0, others));
      }
    }
  }

  const chosen = new Uint8Array(size);
  const lateVotes = new Int32Array(size);
  let steady = 0;
  for (let round = 0; round < maxRounds && steady < steadyRounds; round++) {
    sendResponsibilities();
    sendAvailabilities();
    steady++;
    for (let point = 0; point < size; point++) {
      const is = responsibility[starts[point]!]! + availability[starts[point]!]! > 0 ? 1 : 0;
      if (is !== chosen[point]) steady = 0;
      chosen[point] = is;
      if (2 * round >= maxRounds) lateVotes[point]! += is ? 1 : -1;
    }
    if (size > 0 && !chosen.includes(1)) steady = 0;
  }

  const converged = steady >= steadyRounds;
  const isExemplar = Array.from(converged ? chosen : lateVotes, (votes) => votes > 0);
  return { exemplars: assign(points, isExemplar, preference), converged };
}

/**
 * Gives each point its best exemplar. Points that are exactly alike may all step forward, or all hold back, so one that
 * no exemplar serves becomes one, and one that serves only itself gives way if another suits it better.
 */
function assign(points: readonly Candidates[], isExemplar: boolean[], preference: number): number[] {
  function bestFor(point: number): number {
    let [best, most] = [point, preference];
    for (const [other, similarity] of points[point]!) {
      if (isExemplar[other] && similarity > most) [best, most] = [other, similarity];
    }
    return best;
  }
  points.forEach((_, point) => (isExemplar[point] ||= bestFor(point) === point));
  const exemplars = points.map((_, point) => (isExemplar[point] ? point : bestFor(point)));
  const serving = new Set(exemplars.filter((exemplar, point) => exemplar !== point));
  exemplars.forEach((exemplar, point) => {
    if (exemplar !== point || serving.has(point)) return;
    exemplars[point] = bestFor(point);
    isExemplar[point] = exemplars[point] === point;
    serving.add(exemplars[point]);
  });
  return exemplars;
}
