import type { Span } from '../../topics/alerts.ts';
import { MAX_SPANS, type Near, type Regex, type Term } from './query.ts';
import { Reading } from './reading.ts';
import { SearchedText } from './regexes/searched-text.ts';
import { placeOf, spansAt } from './term.ts';
import type { Hits } from './term-finder.ts';

/** A term in the text, and the numbers of its first and last word. */
interface Place {
  readonly term: Term;
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** The places that have one of `others` starting after them, or ending before them, within `distance` words. */
function withNeighbour(places: readonly Place[], others: readonly Place[], distance: number): Place[] {
  const starts = Float64Array.from(others, ({ from }) => from).sort();
  const ends = Float64Array.from(others, ({ to }) => to).sort();
  return places.filter(
    ({ from, to }) => firstAbove(starts, to) - to <= distance + 1 || firstAbove(ends, from - distance - 1.25) < from,
  );
}

function firstAbove(sorted: Float64Array, bound: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) > bound) high = middle;
    else low = middle + 1;
  }
  return sorted[low] ?? Infinity;
}

/** A title or a text, with the terms found in it. Nothing matches across two passages. */
export class Passage {
  readonly hits: Hits;
  readonly #reading: Reading;
  #searched: SearchedText | undefined;

  constructor(text: string, findTerms: (reading: Reading) => Hits) {
    this.#reading = new Reading(text);
    this.hits = findTerms(this.#reading);
  }

  has(query: Term | Near | Regex): boolean {
    if (query.kind === 'term') return this.hits.has(query);
    if (query.kind === 'near') return this.#near(query).length > 0;
    return this.#reading.text !== '' && this.#searchedBy(query)?.firstEnd(query) !== undefined;
  }

  spans(query: Term | Near | Regex): Span[] {
    if (query.kind === 'regex') return this.#searchedBy(query)?.spans(query) ?? [];
    const found =
      query.kind === 'near'
        ? this.#near(query).sort((a, b) => a.at - b.at)
        : (this.hits.get(query) ?? []).slice(0, MAX_SPANS).map((at) => ({ term: query, at }));
    return found.slice(0, MAX_SPANS).flatMap(({ term, at }) => spansAt(term, this.#reading, at, MAX_SPANS));
  }

  #searchedBy({ clues }: Regex): SearchedText | undefined {
    if (!clues.every((terms) => this.#hasAny(terms))) return undefined;
    return (this.#searched ??= new SearchedText(this.#reading.text));
  }

  #hasAny(terms: readonly Term[]): boolean {
    return terms.some((term) => this.hits.has(term));
  }

  #near({ left, right, distance }: Near): Place[] {
    if (!this.#hasAny(left) || !this.#hasAny(right)) return [];
    const lefts = this.#places(left);
    const rights = this.#places(right);
    return withNeighbour(lefts, rights, distance).concat(withNeighbour(rights, lefts, distance));
  }

  #places(terms: readonly Term[]): Place[] {
    const reading = this.#reading;
    return [...new Set(terms)].flatMap((term) =>
      (this.hits.get(term) ?? []).map((at) => {
        // A symbol stands halfway between two words.
        const from = term.letters.length ? reading.wordAt(at) : reading.wordAt(at - 1) + 0.5;
        return { term, at, from, to: term.letters.length ? reading.wordAt(placeOf(term, reading, at) - 1) : from };
      }),
    );
  }
}
