import { textRank } from './text-rank.ts';
import { tokensOf } from './tokens.ts';

export interface Words {
  /** Words and phrases to show, best first, as the message spells them. */
  keywords: string[];
  /** Single words for the co-word matrix, best first, as the message spells them. */
  terms: string[];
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
  const terms = [...ranked.values()]
    .sort((a, b) => b.rank - a.rank)
    .slice(0, TERMS)
    .map(({ token }) => read.slice(token.start, token.end));
  return { keywords: terms.slice(0, KEYWORDS), terms };
}
