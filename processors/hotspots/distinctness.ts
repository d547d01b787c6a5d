import type { CoWords } from './co-words.ts';

/** How well a word tells the window's threads apart, from 0 to 1. */
export type Distinctness = (term: number) => number;

/** A word in under a quarter of the threads has full weight, so that a big story is not undone by its own size. */
const COMMON_SHARE = 1 / 4;
/** Counted as if they were in the window, so that in a nearly empty one no word seems common. */
const UNSEEN_THREADS = 20;
const OF_COMMONEST = 0.6;
/** A word that no other thread uses can link nothing. */
const OF_UNIQUE = 0.4;
const OF_THEME = 0.1;

/** Inverse document frequency, learnt from the window. */
export function distinctnessIn(coWords: CoWords, theme: number | null): Distinctness {
  return (term) => {
    if (term === theme) return OF_THEME;
    const uses = coWords.usesOf(term);
    if (uses <= 1) return OF_UNIQUE;
    const share = uses / (coWords.threads + UNSEEN_THREADS);
    return share <= COMMON_SHARE ? 1 : Math.max(OF_COMMONEST, Math.log(share) / Math.log(COMMON_SHARE));
  };
}

const THEME_THREADS = 20;
/** The share of threads that makes a word the theme, and that keeps it so. The name in a big story seldom holds these. */
const TO_BECOME_THEME = 0.7;
const TO_STAY_THEME = 0.5;

/**
 * The word that a monitor is about, such as its university's name. Most threads use it, and it would tie them all into
 * one story. A story that fills the window has other common words to hold it together. A theme lasts through quiet
 * spells, and until half of a busy window is without it.
 */
export function themeOf(coWords: CoWords, current: number | null): number | null {
  const { threads } = coWords;
  if (threads < THEME_THREADS) return current;
  if (current !== null && coWords.usesOf(current) > TO_STAY_THEME * threads) return current;
  return coWords.commonestOver(TO_BECOME_THEME * threads);
}
