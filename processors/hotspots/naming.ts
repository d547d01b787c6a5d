import { hashOf } from '../keywords/hash.ts';
import { simplify } from '../text/simplify.ts';
import type { CoWords } from './co-words.ts';
import { compare } from './order.ts';
import { distinctness, type Vector } from './vectors.ts';
import type { Thread } from './window.ts';

export interface Name {
  title: string;
  /** The message that the title is from. */
  titleFrom: string;
  keywords: string[];
}

const KEYWORDS = 8;
const THREADS_READ = 40;
/** A title on the wall changes only for a clearly better one. */
const INCUMBENCY = 1.25;
const IDEAL_TITLE = 24;

/** Names a hotspot from its most typical and most answered threads. */
export function nameOf(threads: Thread[], profile: Vector, coWords: CoWords, current: Name): Name {
  const weightOf = new Map(profile.terms.map((term, at) => [term, profile.weights[at]!]));
  const voices = threads
    .map(({ key, subject, units }) => {
      const typicality = subject.terms.slice(0, 10).reduce((sum, term) => sum + (weightOf.get(term) ?? 0), 0.01);
      return { key, subject, say: typicality * Math.sqrt(units.length + units[0]!.weight - 1) };
    })
    .sort((a, b) => b.say - a.say || compare(a.key, b.key))
    .slice(0, THREADS_READ);

  const votes = new Map<string, { folded: string; spelling: string; score: number }>();
  for (const { subject, say } of voices) {
    subject.keywords.forEach((spelling, place) => {
      const folded = simplify(spelling);
      const term = hashOf(folded);
      const vote = (say / (place + 3)) * (coWords.usesOf(term) > 1 ? distinctness(term, coWords) : 1);
      votes.getOrInsert(folded, { folded, spelling, score: 0 }).score += vote;
    });
  }
  const ranked = [...votes.values()].sort((a, b) => b.score - a.score).slice(0, 3 * KEYWORDS);
  const shown: typeof ranked = [];
  for (const keyword of ranked) {
    if (!shown.some(({ folded }) => folded.includes(keyword.folded) || keyword.folded.includes(folded)))
      shown.push(keyword);
  }

  function aptness(title: string): number {
    const folded = simplify(title);
    const covered = ranked.reduce(
      (sum, keyword) => sum + (folded.includes(keyword.folded) ? keyword.score : 0),
      0.1 * (ranked[0]?.score ?? 1),
    );
    return (
      (covered * (title.endsWith('…') ? 0.7 : 1) * Math.min(1, title.length / 8)) /
      Math.max(1, title.length / IDEAL_TITLE)
    );
  }
  let best = { ...current, score: INCUMBENCY * aptness(current.title) };
  for (const { subject, say } of voices) {
    const score = aptness(subject.headline) * (say / voices[0]!.say) ** 0.5;
    if (score > best.score) best = { ...best, title: subject.headline, titleFrom: subject.message, score };
  }
  const keywords = shown.slice(0, KEYWORDS).map(({ spelling }) => spelling);
  return { title: best.title || keywords.slice(0, 3).join(' '), titleFrom: best.titleFrom, keywords };
}
