import type { Dictionary, Learnt, Sample } from '../../topics/vocabulary.ts';
import { plainOf } from '../keywords/tokens.ts';
import { vocabularyOf } from '../keywords/vocabulary.ts';
import { WordList } from '../keywords/word-list.ts';
import { commonWordsOf } from './common-words.ts';
import { newWordsOf } from './new-words.ts';

/** Fewer messages than this teach nothing. */
export const LEAST_SAMPLES = 100;
const MOST_NEW_WORDS = 1000;

/** Learns from samples, oldest first. Words learnt `earlier` stay until newer ones need their room. */
export function learn(samples: Sample[], dictionary: Dictionary | null, until: number, earlier: string[] = []): Learnt {
  const learnt = { kind: 'learnt', name: 'stream', until } as const;
  if (samples.length < LEAST_SAMPLES) return { ...learnt, newWords: earlier, commonWords: [] };
  const vocabulary = vocabularyOf({ dictionary, learnt: null });
  const texts = samples.map((sample) => ({ ...sample, pieces: vocabulary.cut(plainOf(sample.text)) }));
  const newWords = [...new Set([...newWordsOf(texts, vocabulary), ...earlier])].slice(0, MOST_NEW_WORDS);
  const list = new WordList(newWords);
  const posts = texts
    .filter(({ isPost }) => isPost)
    .map(({ source, pieces }) => ({ source, pieces: list.join(pieces) }));
  return { ...learnt, newWords, commonWords: commonWordsOf(posts) };
}
