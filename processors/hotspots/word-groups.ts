import { propagateAffinity } from './affinity-propagation.ts';
import type { CoWords } from './co-words.ts';
import { P } from './tune.ts';

const NEIGHBOURS = P.nb;
/** One thread that uses two words together is no evidence that they belong together. */
const LEAST_THREADS = 2;
const settings = { preference: P.pref, damping: 0.7, steadyRounds: 6, maxRounds: 60 };

/** Clusters the words of the co-word matrix, and gives the exemplar of each one that has company. */
export function groupWords(coWords: CoWords): Map<number, number> {
  const neighbours = new Map<number, [word: number, similarity: number][]>();
  const neighboursOf = (word: number) => neighbours.getOrInsertComputed(word, () => []);
  coWords.forEachPair((a, b, threads) => {
    if (threads < LEAST_THREADS) return;
    // Ochiai's coefficient, less the one meeting that chance may explain.
    const similarity = (threads - 1) / Math.sqrt(coWords.usesOf(a) * coWords.usesOf(b));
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
