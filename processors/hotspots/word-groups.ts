import { propagateAffinity } from './affinity-propagation.ts';
import type { CoWords } from './co-words.ts';

const NEIGHBOURS = 8;
const LEAST_SIMILARITY = 0.2;
/** The monitor's theme goes with every word, so it is paired only with one that is nearly as common. */
const LEAST_WITH_THEME = 0.7;
const settings = { preference: 0, damping: 0.6, steadyRounds: 5, maxRounds: 40 };

/** Clusters the words of the co-word matrix, and gives the exemplar of each one that keeps company with another. */
export function groupWords(coWords: CoWords, theme: number | null): Map<number, number> {
  const neighbours = new Map<number, [word: number, similarity: number][]>();
  const neighboursOf = (word: number) => neighbours.getOrInsertComputed(word, () => []);
  coWords.forEachPair((a, b, threads) => {
    if (threads === 1) return;
    // Ochiai's coefficient, less the one meeting that chance may explain.
    const similarity = (threads - 1) / Math.sqrt(coWords.usesOf(a) * coWords.usesOf(b));
    if (similarity < (a === theme || b === theme ? LEAST_WITH_THEME : LEAST_SIMILARITY)) return;
    neighboursOf(a).push([b, similarity]);
    neighboursOf(b).push([a, similarity]);
  });

  const words = [...neighbours.keys()].sort((a, b) => a - b);
  const pointOf = new Map(words.map((word, point) => [word, point]));
  const points = words.map((word) =>
    neighboursOf(word)
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .slice(0, NEIGHBOURS)
      .map(([other, similarity]) => [pointOf.get(other)!, similarity] as const),
  );
  const { exemplars } = propagateAffinity(points, settings);
  return new Map(words.map((word, point) => [word, words[exemplars[point]!]!]));
}
