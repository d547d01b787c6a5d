import type { Monitor } from '../../topics/control.ts';
import type { Words } from '../keywords/keywords.ts';
import type { Vocabulary } from '../keywords/vocabulary.ts';
import { ENOUGH, fitter, type Text } from './fit.ts';

/** Names the monitors whose subject a text is on: it fits the subject, and better than it fits what is unlike it. */
export function subjectFinder(
  monitors: readonly Monitor[],
  vocabulary: Vocabulary,
): (text: Text, words: Words) => string[] {
  const taught = monitors.flatMap(({ name, subject }) => (subject ? { name, subject } : []));
  const fitsOf = fitter(
    taught.flatMap(({ subject }) => [subject, { words: [], examples: subject.unlike }]),
    vocabulary,
  );
  return (text, words) => {
    const fits = fitsOf(text, words);
    const isOn = (at: number): boolean => {
      const fit = fits.get(2 * at) ?? 0;
      return fit >= ENOUGH && fit > (fits.get(2 * at + 1) ?? 0);
    };
    return taught.filter((_, at) => isOn(at)).map(({ name }) => name);
  };
}
