import { addTo } from './counter.ts';
import { likeness, type Vector } from './vectors.ts';
import type { Thread } from './window.ts';

/** A thread while it is being clustered. */
export interface Member {
  readonly thread: Thread;
  readonly vector: Vector;
  /** A thread with many answers has more say in what its story is about. */
  readonly mass: number;
  /** The hotspot that it has been in so far. */
  readonly hotspot: string | undefined;
  /** Its fragment when the pass began. */
  home: Fragment | undefined;
}

/** A profile has this many words, and one more for each thread until that has doubled: a big story has many sides. */
const PROFILE_TERMS = 48;

/** Threads that seem to tell one story, or a part of one. */
export class Fragment {
  readonly members: Member[];
  /** The direction of their mean, cut to its best words. */
  readonly profile: Vector;
  /** The hotspot that at least half of them have been in. */
  readonly hotspot: string | undefined;
  /** The messages of its longest thread. */
  readonly longest: number;
  /** Each word's place in the sums. A Map would make an object of every sum on the way. */
  readonly #places = new Map<number, number>();
  readonly #sums: number[] = [];
  readonly #squaredLength: number;

  constructor(members: Member[]) {
    this.members = members;
    this.longest = members.reduce((most, { thread }) => Math.max(most, thread.units.length), 0);
    const sums = this.#sums;
    const hotspots = new Map<string, number>();
    for (const { vector, mass, hotspot } of members) {
      const { terms, weights } = vector;
      for (let at = 0; at < terms.length; at++) {
        const place = this.#places.getOrInsert(terms[at]!, sums.length);
        if (place === sums.length) sums.push(mass * weights[at]!);
        else sums[place]! += mass * weights[at]!;
      }
      if (hotspot) addTo(hotspots, hotspot, 1);
    }
    this.hotspot = hotspots.entries().find(([, count]) => 2 * count >= members.length)?.[0];

    this.#squaredLength = sums.reduce((sum, weight) => sum + weight * weight, 0);
    const length = Math.sqrt(this.#squaredLength);
    const kept = PROFILE_TERMS + Math.min(members.length, PROFILE_TERMS);
    const cut = sums.length > kept ? new Float64Array(sums).sort().at(-kept - 1)! : 0;
    const profile: Vector = { terms: [], weights: [] };
    this.#places.forEach((place, term) => {
      const weight = sums[place]!;
      if (weight <= cut) return;
      profile.terms.push(term);
      profile.weights.push(weight / length);
    });
    this.profile = profile;
  }

  /** How like the others a member is. With its own words counted, anything would fit a small fragment. */
  likenessOfOthersTo({ vector: { terms, weights }, mass }: Member, loneWord: number): number {
    let product = 0;
    let largest = 0;
    let squaredLength = this.#squaredLength;
    for (let at = 0; at < terms.length; at++) {
      const all = this.#sums[this.#places.get(terms[at]!)!]!;
      const others = all - mass * weights[at]!;
      squaredLength += others * others - all * all;
      product += others * weights[at]!;
      largest = Math.max(largest, others * weights[at]!);
    }
    return likeness(product, largest, loneWord) / Math.sqrt(squaredLength);
  }
}
