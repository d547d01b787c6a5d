import type { CoWords } from './co-words.ts';
import type { Subject } from './subject.ts';
import { P } from './tune.ts';

/** Words with weights, of length at most 1. */
export interface Vector {
  readonly terms: number[];
  readonly weights: number[];
}

const PROFILE_TERMS = P.prof;
/** A word that many profiles share is looked up only in those that it matters most to, which keeps matching linear. */
const PROFILES_PER_TERM = 32;

/** How well a word tells the window's threads apart, from 0 to 1: its inverse document frequency in the stream. */
export function distinctness(term: number, coWords: CoWords): number {
  const uses = coWords.usesOf(term);
  if (uses <= 1) return P.single;
  const threads = coWords.threads + P.c;
  return Math.max(P.floor, Math.min(1, Math.log(threads / uses) / Math.log(P.base)) ** P.idfp);
}

export function vectorOf({ terms, strengths }: Subject, coWords: CoWords): Vector {
  const weights = terms.map((term, at) => strengths[at]! ** P.pow * distinctness(term, coWords));
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, (P.soft * 10 ** (2 * P.pow)) / 10));
  return { terms, weights: weights.map((weight) => weight / length) };
}

/** What some threads have in common: the direction of their mean, cut to its best words. */
export function profileOf(vectors: Vector[]): Vector {
  const sums = new Map<number, number>();
  for (const { terms, weights } of vectors) {
    for (let at = 0; at < terms.length; at++) sums.set(terms[at]!, (sums.get(terms[at]!) ?? 0) + weights[at]!);
  }
  const best = [...sums].sort((a, b) => b[1] - a[1]).slice(0, PROFILE_TERMS);
  const length = Math.sqrt(best.reduce((sum, [, weight]) => sum + weight * weight, 0));
  return { terms: best.map(([term]) => term), weights: best.map(([, weight]) => weight / length) };
}

/** Finds the profiles that a vector resembles, by way of the words they share. */
export class ProfileIndex {
  readonly #postings = new Map<number, { profile: number; weight: number }[]>();
  readonly #sums: Float64Array;
  readonly #largest: Float64Array;

  constructor(profiles: Vector[]) {
    this.#sums = new Float64Array(profiles.length);
    this.#largest = new Float64Array(profiles.length);
    profiles.forEach(({ terms, weights }, profile) => {
      terms.forEach((term, at) =>
        this.#postings.getOrInsertComputed(term, () => []).push({ profile, weight: weights[at]! }),
      );
    });
    for (const postings of this.#postings.values()) {
      if (postings.length > PROFILES_PER_TERM) postings.sort((a, b) => b.weight - a.weight).length = PROFILES_PER_TERM;
    }
  }

  /**
   * The profile whose likeness, as a multiple of its bar, is highest and at least 1. Likeness is the cosine, with the best
   * shared word counting for less: one name in common does not make one story.
   */
  match(
    { terms, weights }: Vector,
    barOf: (profile: number) => number,
    cap = P.jcap,
  ): { profile: number; fit: number } | undefined {
    const sums = this.#sums;
    const largest = this.#largest;
    const met: number[] = [];
    for (let at = 0; at < terms.length; at++) {
      const postings = this.#postings.get(terms[at]!);
      if (!postings) continue;
      for (const { profile, weight } of postings) {
        const product = weight * weights[at]!;
        if (sums[profile] === 0) met.push(profile);
        sums[profile]! += product;
        if (product > largest[profile]!) largest[profile] = product;
      }
    }
    let best: { profile: number; fit: number } | undefined;
    for (const profile of met) {
      const rest = sums[profile]! - largest[profile]!;
      const fit = (rest + Math.min(largest[profile]!, cap * rest + P.lone * largest[profile]!)) / barOf(profile);
      if (fit >= 1 && fit > (best?.fit ?? 0)) best = { profile, fit };
      sums[profile] = largest[profile] = 0;
    }
    return best;
  }
}
