import { Kind } from '../keywords/lexicon.ts';
import { lookUp } from '../keywords/tokens.ts';
import type { Vocabulary } from '../keywords/vocabulary.ts';

interface Text {
  readonly thread: string;
  readonly pieces: string[];
}

/** Some pieces in a row, which may be one word. */
interface Run {
  readonly text: Text;
  readonly first: number;
  readonly last: number;
}

const MOST_PIECES = 3;
const MOST_CHARACTERS = 4;
/** A word has this many threads, and neighbours on each side. Part of a longer word or a pasted text has not. */
const LEAST_VARIETY = 3;
/** The least for the geometric mean, over its first and last piece, of the share of that piece's uses that are in it. */
const LEAST_COHESION = 0.25;

/** 们 only makes a plural. */
const wordPart = /^(?!们)\p{Script=Han}+$/u;

/** Names and slang that jieba cuts apart, the most used first. */
export function newWordsOf(texts: Text[], vocabulary: Vocabulary): string[] {
  const uses = new Map<string, number>();
  for (const { pieces } of texts) for (const piece of pieces) uses.set(piece, (uses.get(piece) ?? 0) + 1);
  const kinds = new Map<string, Kind>();
  for (const [piece, count] of uses) {
    const kind = count >= LEAST_VARIETY && wordPart.test(piece) ? lookUp(piece, vocabulary) : Kind.pause;
    if (kind <= Kind.affix && kind !== Kind.number) kinds.set(piece, kind);
  }

  const runs = new Map<string, Run[]>();
  for (const text of texts) {
    const { pieces } = text;
    for (let first = 0; first < pieces.length; first++) {
      let word = '';
      let broken = false;
      for (let last = first; last < first + MOST_PIECES && kinds.has(pieces[last] ?? ''); last++) {
        const piece = pieces[last]!;
        word += piece;
        // Whole words in a row are a phrase, and are better left for keywords to join.
        broken ||= piece.length === 1 || kinds.get(piece) === Kind.unknown;
        if (last === first || !broken || word.length > MOST_CHARACTERS) continue;
        runs.getOrInsert(word, []).push({ text, first, last });
      }
    }
  }

  return [...runs]
    .filter(([, found]) => isWord(found, uses))
    .sort((a, b) => b[1].length - a[1].length)
    .map(([word]) => word);
}

function isWord(runs: Run[], uses: Map<string, number>): boolean {
  const [{ text, first, last }] = runs as [Run];
  const varies = (pick: (run: Run) => string | undefined): boolean => new Set(runs.map(pick)).size >= LEAST_VARIETY;
  return (
    runs.length >= LEAST_COHESION * Math.sqrt(uses.get(text.pieces[first]!)! * uses.get(text.pieces[last]!)!) &&
    varies((run) => run.text.thread) &&
    varies((run) => run.text.pieces[run.first - 1]) &&
    varies((run) => run.text.pieces[run.last + 1])
  );
}
