import { Kind } from '../keywords/lexicon.ts';
import { tokenOf } from '../keywords/tokens.ts';
import type { Vocabulary } from '../keywords/vocabulary.ts';

interface Text {
  readonly thread: string;
  readonly pieces: string[];
}

/** Some pieces in a row, which may be one word. */
interface Run {
  readonly parts: string[];
  count: number;
  readonly threads: Set<string>;
  /** The pieces seen before and after it. */
  readonly before: Set<string>;
  readonly after: Set<string>;
}

const MOST_PIECES = 3;
const MOST_CHARACTERS = 4;
const LEAST_THREADS = 3;
/** A word turns up in different company. Part of a longer word, or of a pasted text, does not. */
const LEAST_NEIGHBOURS = 3;
/** The least for the geometric mean, over its first and last piece, of the share of that piece's uses that are in it. */
const LEAST_COHESION = 0.25;

/** 们 only makes a plural. */
const wordPart = /^(?!们)\p{Script=Han}+$/u;

/** Names and slang that jieba cuts apart, the most widely used first. */
export function newWordsOf(texts: Text[], vocabulary: Vocabulary): string[] {
  const uses = new Map<string, number>();
  for (const { pieces } of texts) for (const piece of pieces) uses.set(piece, (uses.get(piece) ?? 0) + 1);
  const kinds = new Map<string, Kind>();
  for (const [piece, count] of uses) {
    const kind = count >= LEAST_THREADS && wordPart.test(piece) ? tokenOf(piece, 0, vocabulary).kind : Kind.pause;
    if (kind <= Kind.affix && kind !== Kind.number) kinds.set(piece, kind);
  }

  const runs = new Map<string, Run>();
  for (const { thread, pieces } of texts) {
    for (let first = 0; first < pieces.length; first++) {
      let word = '';
      let broken = false;
      for (let last = first; last < first + MOST_PIECES && kinds.has(pieces[last] ?? ''); last++) {
        const piece = pieces[last]!;
        word += piece;
        // Whole words in a row are a phrase, and are better left for keywords to join.
        broken ||= piece.length === 1 || kinds.get(piece) === Kind.unknown;
        if (last === first || !broken || word.length > MOST_CHARACTERS) continue;
        const run = runs.getOrInsertComputed(word, () => ({
          parts: pieces.slice(first, last + 1),
          count: 0,
          threads: new Set(),
          before: new Set(),
          after: new Set(),
        }));
        run.count++;
        run.threads.add(thread);
        run.before.add(pieces[first - 1] ?? '');
        run.after.add(pieces[last + 1] ?? '');
      }
    }
  }

  const isWord = ({ parts, count, threads, before, after }: Run): boolean =>
    threads.size >= LEAST_THREADS &&
    Math.min(before.size, after.size) >= LEAST_NEIGHBOURS &&
    count >= LEAST_COHESION * Math.sqrt(uses.get(parts[0]!)! * uses.get(parts.at(-1)!)!);
  return [...runs]
    .filter(([, run]) => isWord(run))
    .sort(([a, first], [b, second]) => second.threads.size - first.threads.size || (a < b ? -1 : 1))
    .map(([word]) => word);
}
