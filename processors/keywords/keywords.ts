import { textRank } from './text-rank.ts';
import { tokensOf } from './tokens.ts';

export interface Words {
  /** Words and phrases to show, best first, as the message spells them. */
  keywords: string[];
  /** Hashes of single words for the co-word matrix, best first. */
  terms: number[];
  /** How much each term says about the message. A rare noun, used once, has about 10. */
  strengths: number[];
}

const KEYWORDS = 8;
const TERMS = 24;
/** A text has named its subject by now, and the cost of a message stays bounded. */
const CHARACTERS_READ = 1200;
const TITLE_CHARACTERS_READ = 200;

/** Finds what a message is about. */
export function readWords({ title, text }: { title: string | null; text: string }): Words {
  const heading = title ? `${title.slice(0, TITLE_CHARACTERS_READ)}\n` : '';
  const read = heading + text.slice(0, CHARACTERS_READ);
  const ranked = textRank(tokensOf(read), heading.length);
  const best = [...ranked.values()].sort((a, b) => b.rank - a.rank).slice(0, TERMS);
  return {
    keywords: best.slice(0, KEYWORDS).map(({ token }) => read.slice(token.start, token.end)),
    terms: best.map(({ token }) => token.hash),
    strengths: best.map(({ rank }) => Math.ceil(rank)),
  };
}
