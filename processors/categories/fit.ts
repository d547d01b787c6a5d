import type { Description } from '../../topics/control.ts';
import { hashOf } from '../keywords/hash.ts';
import { readWords, type Words } from '../keywords/keywords.ts';
import { markup } from '../keywords/tokens.ts';
import type { Vocabulary } from '../keywords/vocabulary.ts';
import type { Term } from '../query/query.ts';
import { Reading } from '../query/reading.ts';
import { readTerm } from '../query/term.ts';
import { termFinder } from '../query/term-finder.ts';
import { simplify } from '../text/simplify.ts';

export interface Text {
  readonly source?: string;
  readonly title: string | null;
  readonly text: string;
}

/** How well a text fits each description, by its place in the list. One that it does not fit at all has no entry. */
export type Fits = Map<number, number>;

/** The fit at which a text is about what was described. One seed word in a short text reaches it. */
export const ENOUGH = 1;

const CHARACTERS_READ = 1200;
/** A longer text needs more seed words, since it may name anything in passing. */
const SHORT_TEXT = 160;
/** The cosine between a text and a set of examples that is `ENOUGH`. Under half of it is chance. */
const ALIKE = 0.1;

/** Categories and monitors' subjects are both described by seed words and examples, and both measured here. */
export function fitter(
  descriptions: readonly Description[],
  vocabulary: Vocabulary,
): (text: Text, words: Words) => Fits {
  const measures = [seedMeasure(descriptions, vocabulary), exampleMeasure(descriptions, vocabulary)].filter(
    (measure) => measure !== null,
  );
  return (text, words) => {
    const fits: Fits = new Map();
    for (const measure of measures) measure(text, words, fits);
    return fits;
  };
}

type Measure = (text: Text, words: Words, fits: Fits) => void;

function add(sums: Map<number, number>, key: number, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

function seedMeasure(descriptions: readonly Description[], vocabulary: Vocabulary): Measure | null {
  const seeds = new Map<Term, { place: number; hash: number }>();
  for (const [place, { words }] of descriptions.entries()) {
    for (const word of new Set(words.map(simplify))) seeds.set(readTerm(word), { place, hash: hashOf(word) });
  }
  if (seeds.size === 0) return null;
  const find = termFinder([...seeds.keys()], new Set());

  return ({ title, text }, { terms }, fits) => {
    // Twice, so that a word in the title counts for more.
    const read = (title ? `${title}。${title}。${text}` : text).slice(0, CHARACTERS_READ).replace(markup, '。');
    const reading = new Reading(read);
    const needed = 1 + 0.7 * Math.log(Math.max(1, reading.letters.length / SHORT_TEXT));
    for (const [term, { length: uses }] of find(reading)) {
      const { place, hash } = seeds.get(term)!;
      // Two characters may be only the ends of two words, as 高考 is in 提高考核.
      const isSeed = (word: number): boolean => word === hash || vocabulary.endingOf(word) === hash;
      const sureness = term.letters.length > 2 || terms.some(isSeed) ? 1 : 0.5;
      add(fits, place, (sureness * Math.sqrt(uses)) / needed);
    }
  };
}

/** The words that a set of examples has, as a vector of length 1. Those that many of them have weigh most. */
function profileOf(examples: readonly string[], vocabulary: Vocabulary): Map<number, number> {
  const sums = new Map<number, number>();
  for (const text of examples) {
    const { terms, strengths } = readWords({ title: null, text }, vocabulary);
    const length = Math.hypot(...strengths);
    for (const [at, term] of terms.entries()) add(sums, term, strengths[at]! / length);
  }
  const length = Math.sqrt(sums.values().reduce((sum, weight) => sum + weight ** 2, 0));
  return new Map(sums.entries().map(([term, weight]) => [term, weight / length]));
}

function exampleMeasure(descriptions: readonly Description[], vocabulary: Vocabulary): Measure | null {
  const uses = new Map<number, { place: number; weight: number }[]>();
  for (const [place, { examples }] of descriptions.entries()) {
    for (const [term, weight] of profileOf(examples, vocabulary)) uses.getOrInsert(term, []).push({ place, weight });
  }
  if (uses.size === 0) return null;

  return ({ source = '' }, { terms, strengths }, fits) => {
    const shares = vocabulary.sharesIn(source);
    const products = new Map<number, number>();
    for (const [at, term] of terms.entries()) {
      // What nearly every post of a source says, such as its university's name, tells none of them from another.
      const strength = strengths[at]! * (1 - (shares.get(term) ?? 0));
      for (const { place, weight } of uses.get(term) ?? []) add(products, place, weight * strength);
    }
    const needed = ALIKE * Math.hypot(...strengths);
    for (const [place, product] of products) if (product >= needed / 2) add(fits, place, product / needed);
  };
}
