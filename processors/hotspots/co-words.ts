import { addTo } from './counter.ts';

/** A thread's best words are paired with each other. */
const PAIRED_TERMS = 8;

/** The co-word matrix: how many threads use each word, and each pair of words. Whole numbers, so it never drifts. */
export class CoWords {
  #threads = 0;
  readonly #uses = new Map<number, number>();
  /** The upper triangle: each pair is filed under its lesser word. */
  readonly #pairs = new Map<number, Map<number, number>>();

  get threads(): number {
    return this.#threads;
  }

  count(terms: readonly number[], change: 1 | -1): void {
    if (terms.length === 0) return;
    this.#threads += change;
    for (const term of terms) addTo(this.#uses, term, change);
    const paired = terms.slice(0, PAIRED_TERMS).sort((a, b) => a - b);
    for (let at = 0; at < paired.length - 1; at++) {
      const row = this.#pairs.getOrInsertComputed(paired[at]!, () => new Map());
      for (let other = at + 1; other < paired.length; other++) addTo(row, paired[other]!, change);
      if (row.size === 0) this.#pairs.delete(paired[at]!);
    }
  }

  usesOf(term: number): number {
    return this.#uses.get(term) ?? 0;
  }

  /** The word that most threads use, if more than this many do. */
  commonestOver(threads: number): number | null {
    const common: { term: number; uses: number }[] = [];
    this.#uses.forEach((uses, term) => uses > threads && common.push({ term, uses }));
    return common.sort((a, b) => b.uses - a.uses || a.term - b.term)[0]?.term ?? null;
  }

  /** In no set order. */
  forEachPair(visit: (lesser: number, greater: number, threads: number) => void): void {
    for (const [lesser, row] of this.#pairs) row.forEach((threads, greater) => visit(lesser, greater, threads));
  }
}
