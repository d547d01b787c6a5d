import { Jieba } from '@node-rs/jieba';
import type { ControlSnapshot } from '../../topics/control.ts';
import type { Dictionary } from '../../topics/vocabulary.ts';
import { hashOf } from './hash.ts';
import { readJiebaFile } from './jieba-files.ts';
import { Kind, kindOfTag } from './lexicon.ts';
import { WordList } from './word-list.ts';

/** What the user and the stream have added to jieba's dictionary. */
export interface Vocabulary {
  /** Cuts folded text into words and punctuation, which together spell it. */
  cut(plain: string): string[];
  /** Joins the pieces of the words that were learnt. */
  joinLearnt(pieces: string[]): string[];
  /** A word's part of speech in jieba's dictionary, or null if it is not there. */
  tagOf(word: string): string | null;
  /** The kind of the word with this hash, where the user has a say in it. */
  kindOf(hash: number, usual: Kind): Kind;
  /** The hash of the last two characters of a user's word, which say what it is: 二食堂 is a 食堂. */
  endingOf(hash: number): number | undefined;
  /** By hash, the share of a source's posts that use each of its common words. */
  sharesIn(source: string): ReadonlyMap<number, number>;
}

type UsersWords = Pick<Vocabulary, 'cut' | 'tagOf' | 'kindOf' | 'endingOf'>;
type Words = Pick<ControlSnapshot, 'dictionary' | 'learnt'>;

/** Enough to win against two common characters, and too little for 中大 to break 其中大部分. */
const USUAL_FREQUENCY = 1000;
const nothingAdded: Words = { dictionary: null, learnt: null };
const noShares = new Map<number, number>();

// Made at the first text, so that a command which reads none starts at once.
const byDictionary = new WeakMap<object, UsersWords>();
const bySnapshot = new WeakMap<Words, Vocabulary>();

/** Jieba is loaded again only for another user dictionary, so what is learnt holds up no message. */
export function vocabularyOf(control: Words = nothingAdded): Vocabulary {
  return bySnapshot.getOrInsertComputed(control, ({ dictionary, learnt }) => {
    const newWords = new WordList(learnt?.newWords ?? []);
    const shares = new Map<string, Map<number, number>>();
    for (const { source, word, share } of learnt?.commonWords ?? [])
      shares.getOrInsertComputed(source, () => new Map()).set(hashOf(word), share);
    return {
      ...byDictionary.getOrInsertComputed(dictionary ?? nothingAdded, () => usersWords(dictionary)),
      joinLearnt: (pieces) => newWords.join(pieces),
      sharesIn: (source) => shares.get(source) ?? noShares,
    };
  });
}

function usersWords(dictionary: Dictionary | null): UsersWords {
  const { entries = [], stopWords = [] } = dictionary ?? {};
  const jieba = Jieba.withDict(readJiebaFile('dict'));
  const lines = entries
    .filter(({ word }) => !/\s/.test(word))
    .map(({ word, frequency }) => `${word} ${frequency ?? USUAL_FREQUENCY}\n`);
  if (lines.length > 0) jieba.loadDict(Buffer.from(lines.join('')));

  const kept = entries.filter(({ frequency }) => frequency !== 0);
  // Jieba cuts at a space or a symbol whatever its dictionary says.
  const whole = new WordList([...kept.map(({ word }) => word), ...stopWords]);
  const tags = new Map(kept.map(({ word, tag }) => [hashOf(word), tag]));
  const endings = new Map(kept.map(({ word }) => [hashOf(word), hashOf(word.slice(-2))]));
  const stopped = new Set(stopWords.map((word) => hashOf(word)));
  return {
    cut: (plain) => whole.join(jieba.cut(plain, true)),
    tagOf: (word) => jieba.tag(word, false).find((found) => found.word === word && found.tag !== 'x')?.tag ?? null,
    endingOf: (hash) => endings.get(hash),
    kindOf(hash, usual) {
      // Published lists hold 的 and 和, which are no keywords anyway and are clues to their neighbours.
      if (stopped.has(hash)) return usual > Kind.affix && !tags.has(hash) ? usual : Kind.filler;
      const tag = tags.get(hash);
      return tag === undefined ? usual : tag === null ? Kind.name : (kindOfTag.get(tag) ?? Kind.name);
    },
  };
}
