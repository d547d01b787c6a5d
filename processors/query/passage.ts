import type { RE2JS } from 're2js';
import type { Span } from '../../topics/alerts.ts';
import { simplify } from '../text/simplify.ts';
import { MAX_SPANS, type Near, type Regex, type Term } from './query.ts';
import { Reading } from './reading.ts';
import { compileRegex } from './regex.ts';
import { spansAt } from './term.ts';
import type { Hits } from './term-finder.ts';

/** Each further match of a regular expression may read the whole text again, so a long text gets fewer spans. */
const REGEX_SPAN_UNITS = 500_000;

/** A term in the text, and the numbers of its first and last word. */
interface Place {
  readonly term: Term;
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

const programs = new WeakMap<Regex, RE2JS>();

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
  for (let high = sorted.length; low < high; ) {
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
  #simplified: string | undefined;

  constructor(text: string, findTerms: (reading: Reading) => Hits) {
    this.#reading = new Reading(text);
    this.hits = findTerms(this.#reading);
  }

  has(query: Term | Near | Regex): boolean {
    if (query.kind === 'term') return this.hits.has(query);
    if (query.kind === 'near') return this.#near(query).length > 0;
    return this.#reading.text !== '' && this.#run(query, (program, text) => program.test(text)) === true;
  }

  spans(query: Term | Near | Regex): Span[] {
    if (query.kind === 'regex') return this.#run(query, regexSpans) ?? [];
    const found =
      query.kind === 'near'
        ? this.#near(query).sort((a, b) => a.at - b.at)
        : (this.hits.get(query) ?? []).slice(0, MAX_SPANS).map((at) => ({ term: query, at }));
    return found.slice(0, MAX_SPANS).flatMap(({ term, at }) => spansAt(term, this.#reading, at, MAX_SPANS));
  }

  #run<T>(regex: Regex, use: (program: RE2JS, text: string) => T): T | undefined {
    if (regex.clues.length && !this.#hasAny(regex.clues)) return undefined;
    this.#simplified ??= simplify(this.#reading.text);
    return use(
      programs.getOrInsertComputed(regex, ({ source }) => compileRegex(source)),
      this.#simplified,
    );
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
        return { term, at, from, to: term.letters.length ? reading.wordAt(at + term.letters.length - 1) : from };
      }),
    );
  }
}

function regexSpans(program: RE2JS, text: string): Span[] {
  const matcher = program.matcher(text);
  const spans: Span[] = [];
  const limit = Math.min(MAX_SPANS, REGEX_SPAN_UNITS / text.length);
  for (let count = 0; count < limit && matcher.find(); count++)
    if (matcher.end() > matcher.start()) spans.push({ start: matcher.start(), end: matcher.end() });
  return spans;
}
