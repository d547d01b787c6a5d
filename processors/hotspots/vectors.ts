import type { Distinctness } from './distinctness.ts';
import type { Subject } from './subject.ts';

/** Words with weights, of length at most 1. */
export interface Vector {
  readonly terms: number[];
  readonly weights: number[];
}

/** The strength of a word that every vector is taken to have and none shares, so that a few common words match weakly. */
const UNSAID = 12;

/** A word that many profiles share is looked up only in those that it matters most to, which keeps matching linear. */
const PROFILES_PER_TERM = 12;
/** Below every bar. Most profiles that a vector meets share one minor word with it, and need no closer look. */
const NEGLIGIBLE = 0.04;

export function vectorOf({ terms, strengths }: Subject, distinctness: Distinctness): Vector {
  const weights: number[] = [];
  let squaredLength = UNSAID * UNSAID;
  for (let at = 0; at < terms.length; at++) {
    const weight = strengths[at]! * distinctness(terms[at]!);
    weights.push(weight);
    squaredLength += weight * weight;
  }
  const length = Math.sqrt(squaredLength);
  for (let at = 0; at < weights.length; at++) weights[at]! /= length;
  return { terms, weights };
}

export function cosine(a: Vector, b: Vector): number {
  return a.terms.reduce((sum, term, at) => sum + a.weights[at]! * (b.weights[b.terms.indexOf(term)] ?? 0), 0);
}

/**
 * From a dot product and the largest of its parts. It is the cosine, unless one word accounts for most of that: one word
 * in common seldom makes one story, so with no other to back it, it counts only for the share `loneWord`.
 */
export function likeness(product: number, largest: number, loneWord: number): number {
  const rest = product - largest;
  return rest + Math.min(largest, rest + loneWord * largest);
}

export interface Match {
  readonly profile: number;
  /** Likeness as a multiple of the bar that it had to reach. */
  readonly fit: number;
}

function weightiest(postings: number[]): number[] {
  const places: number[] = [];
  for (let place = 0; place < postings.length; place += 2) places.push(place);
  const kept: number[] = [];
  for (const place of places.sort((a, b) => postings[b + 1]! - postings[a + 1]!).slice(0, PROFILES_PER_TERM))
    kept.push(postings[place]!, postings[place + 1]!);
  return kept;
}

/** Finds the profiles that a vector resembles, by way of the words they share. */
export class ProfileIndex {
  /** By word: a profile, its weight, another profile and so on. Side by side in memory, they are read much faster. */
  readonly #postings = new Map<number, number[]>();
  readonly #products: Float64Array;
  readonly #largest: Float64Array;

  constructor(profiles: Vector[]) {
    this.#products = new Float64Array(profiles.length);
    this.#largest = new Float64Array(profiles.length);
    profiles.forEach(({ terms, weights }, profile) => {
      for (let at = 0; at < terms.length; at++) {
        const postings = this.#postings.get(terms[at]!);
        if (postings) postings.push(profile, weights[at]!);
        else this.#postings.set(terms[at]!, [profile, weights[at]!]);
      }
    });
    this.#postings.forEach((postings, term) => {
      if (postings.length > 2 * PROFILES_PER_TERM) this.#postings.set(term, weightiest(postings));
    });
  }

  /** The profile that clears its bar by most. */
  match({ terms, weights }: Vector, loneWord: number, barOf: (profile: number) => number): Match | undefined {
    const products = this.#products;
    const largest = this.#largest;
    const met: number[] = [];
    for (let at = 0; at < terms.length; at++) {
      const postings = this.#postings.get(terms[at]!);
      if (!postings) continue;
      for (let place = 0; place < postings.length; place += 2) {
        const profile = postings[place]! | 0;
        const part = postings[place + 1]! * weights[at]!;
        if (products[profile] === 0) met.push(profile);
        products[profile]! += part;
        if (part > largest[profile]!) largest[profile] = part;
      }
    }
    let best: Match | undefined;
    for (const profile of met) {
      const alike = likeness(products[profile]!, largest[profile]!, loneWord);
      const fit = alike < NEGLIGIBLE ? 0 : alike / barOf(profile);
      if (fit >= 1 && fit > (best?.fit ?? 0)) best = { profile, fit };
      products[profile] = largest[profile] = 0;
    }
    return best;
  }
}
