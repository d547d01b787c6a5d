import { Kind } from './lexicon.ts';
import { carriesMeaning, type Token } from './tokens.ts';

export interface RankedWord {
  /** Its first appearance. */
  readonly token: Token;
  count: number;
  /** On the scale of rarity. */
  rank: number;
}

const REACH = 3;
const DAMPING = 0.5;
const ROUNDS = 3;
/** The first words of a text say most about it: the bonus has halved by this many characters in. */
const LEAD = 40;
const TITLE_BONUS = 2;

const worthOfKind: Partial<Record<Kind, number>> = {
  [Kind.name]: 1.2,
  [Kind.verb]: 0.6,
  [Kind.quality]: 0.4,
  [Kind.idiom]: 0.6,
};

/**
 * TextRank: words that stand near each other vote for each other. The walk restarts at words in proportion to their
 * rarity, kind and position, so that a common verb can't win on frequency alone. The result is keyed by hash.
 */
export function textRank(tokens: Token[], titleEnd: number): Map<number, RankedWord> {
  const numbers = new Map<number, number>();
  const words: RankedWord[] = [];
  const path: number[] = [];
  const prior: number[] = [];
  for (const token of tokens) {
    if (!carriesMeaning(token)) continue;
    let word = numbers.get(token.hash);
    if (word === undefined) {
      numbers.set(token.hash, (word = words.length));
      words.push({ token, count: 0, rank: 0 });
      prior.push(0);
    }
    const position = token.start < titleEnd ? 1 + TITLE_BONUS : 1 + LEAD / (LEAD + token.start - titleEnd);
    const worth = (token.rarity * (worthOfKind[token.kind] ?? 1) * position) / ++words[word]!.count;
    prior[word]! += worth;
    path.push(word);
  }

  const ranks = walk(path, prior);
  return new Map(
    words.map((word, at) => {
      word.rank = ranks[at]!;
      return [word.token.hash, word];
    }),
  );
}

/** `path` is the text as word numbers. A word passes its rank to its neighbours in proportion to their priors. */
function walk(path: number[], prior: number[]): number[] {
  const gather = (from: number[]): number[] => {
    const sums = prior.map(() => 0);
    for (let at = 1; at < path.length; at++) {
      const word = path[at]!;
      for (let before = Math.max(0, at - REACH); before < at; before++) {
        const other = path[before]!;
        if (other === word) continue;
        sums[word]! += from[other]!;
        sums[other]! += from[word]!;
      }
    }
    return sums;
  };
  const outflow = gather(prior);
  let ranks = prior;
  for (let round = 0; round < ROUNDS; round++) {
    const votes = gather(ranks.map((rank, word) => rank / (outflow[word] || 1)));
    ranks = prior.map((worth, word) => worth * (1 - DAMPING + DAMPING * votes[word]!));
  }
  return ranks;
}
