import { combine } from './hash.ts';
import { Kind } from './lexicon.ts';
import { carriesMeaning, type Token } from './tokens.ts';

/** A run of words that might be a keyword. */
export interface Phrase {
  /** The first and last token of one appearance. */
  readonly first: number;
  readonly last: number;
  /** The first token of each appearance, from the end of the text back. */
  readonly places: number[];
  /** The most appearances of any phrase that is one word longer at that end. */
  extendedLeft: number;
  extendedRight: number;
  readonly withoutLast: Phrase | undefined;
  readonly withoutFirst: Phrase | undefined;
}

const MOST_WORDS = 4;
const MOST_CHARACTERS = 16;

/** Every run of up to four words that no punctuation or function word breaks. */
export function phrasesOf(tokens: Token[]): Phrase[] {
  const phrases = new Map<number, Phrase>();
  // By length: the phrases that start at the next token, and those that start at this one.
  let following: (Phrase | undefined)[] = [];
  for (let first = tokens.length - 1; first >= 0; first--) {
    const starting: Phrase[] = [];
    let hash = 0;
    for (let last = first; last < first + MOST_WORDS && last < tokens.length; last++) {
      const token = tokens[last]!;
      if (token.kind > Kind.affix || (last > first && token.end - tokens[first]!.start > MOST_CHARACTERS)) break;
      hash = combine(hash, token.hash);
      let phrase = phrases.get(hash);
      if (!phrase) {
        const [withoutLast, withoutFirst] = last > first ? [starting.at(-1), following[last - first - 1]] : [];
        phrase = { first, last, places: [], extendedLeft: 0, extendedRight: 0, withoutLast, withoutFirst };
        phrases.set(hash, phrase);
      }
      const count = phrase.places.push(first);
      const { withoutLast, withoutFirst } = phrase;
      if (withoutLast && count > withoutLast.extendedRight) withoutLast.extendedRight = count;
      if (withoutFirst && count > withoutFirst.extendedLeft) withoutFirst.extendedLeft = count;
      starting.push(phrase);
    }
    following = starting;
  }
  return [...phrases.values()].filter(({ first, last }) => last > first || carriesMeaning(tokens[first]!));
}
