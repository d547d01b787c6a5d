import { simplify } from '../text/simplify.ts';
import { clues, weigh } from './evidence.ts';
import { type Phrase, phrasesOf } from './phrases.ts';
import { type Reading, read } from './reading.ts';
import type { Vocabulary } from './vocabulary.ts';
import fitted from './weights.json' with { type: 'json' };

export interface Words {
  /** Words and phrases to show, best first, as the message spells them. */
  keywords: string[];
  /** Hashes of single words for the co-word matrix, best first. */
  terms: number[];
  /** How much each term says about the message: its rank, weighted once more by rarity. A rare noun, used once, has about 10. */
  strengths: number[];
}

const KEYWORDS = 8;
const TERMS = 24;
/** A word in every post loses this much, which is more than a heading and repeats can earn it. */
const COMMONNESS_COST = 6;
const shipped = Object.keys(clues).flatMap((clue) => fitted[clue as keyof typeof clues]);

/** Finds what a message is about. */
export function readWords(
  { title, text, source }: { title: string | null; text: string; source?: string },
  vocabulary?: Vocabulary,
): Words {
  const reading = read(title, text, vocabulary, source);
  const best = reading.parts.slice(0, TERMS);
  return {
    keywords: keywordsOf(reading, shipped),
    terms: best.map(({ token }) => token.hash),
    strengths: best.map(({ rank, token }) => Math.ceil((rank * token.rarity) / 10)),
  };
}

/** The phrases with most evidence for them, leaving out any that is part of a better one. */
export function keywordsOf(reading: Reading, weights: readonly number[]): string[] {
  let score = 0;
  const add = (grade: number, share: number): void => void (score += weights[grade]! * share);
  const scored = phrasesOf(reading.tokens).map((phrase) => {
    score = -COMMONNESS_COST * commonnessOf(phrase, reading);
    weigh(phrase, reading, add);
    return { phrase, score };
  });
  const keywords: string[] = [];
  const folded: string[] = [];
  for (const { phrase } of scored.sort((a, b) => b.score - a.score)) {
    const spelling = spellingOf(phrase, reading);
    const plain = simplify(spelling);
    if (folded.some((better) => better.includes(plain))) continue;
    // A longer form of a keyword earns a place of its own only by being used again.
    if (phrase.places.length === 1 && folded.some((better) => plain.includes(better))) continue;
    folded.push(plain);
    if (keywords.push(spelling) === KEYWORDS) break;
  }
  return keywords;
}

/** The share of its source's posts that use its words, on average. */
function commonnessOf({ first, last }: Phrase, { tokens, shares }: Reading): number {
  let sum = 0;
  for (let at = first; at <= last; at++) sum += shares.get(tokens[at]!.hash) ?? 0;
  return sum / (last - first + 1);
}

export function spellingOf({ first, last }: Phrase, { text, tokens }: Reading): string {
  return text.slice(tokens[first]!.start, tokens[last]!.end);
}
