import type { Category } from '../../topics/control.ts';
import type { Words } from '../keywords/keywords.ts';
import type { Vocabulary } from '../keywords/vocabulary.ts';
import { ENOUGH, fitter, type Text } from './fit.ts';
import { descend } from './paths.ts';

/** Gives a text its path in the tree, or null. It stops at a parent whose children divide the evidence. */
export function categorizer(
  tree: readonly Category[],
  vocabulary: Vocabulary,
): (text: Text, words: Words) => string | null {
  const fitsOf = fitter(tree, vocabulary);
  return (text, words) => {
    const fits = fitsOf(text, words);
    if (fits.size === 0) return null;
    return descend(
      fits.entries().map(([place, fit]) => [tree[place]!.path, fit]),
      ENOUGH,
    );
  };
}
