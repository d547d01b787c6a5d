import { Kind } from './lexicon.ts';
import type { Phrase } from './phrases.ts';
import type { Reading } from './reading.ts';

const KINDS = Kind.stop + 1;

/** What is weighed in choosing keywords, and how many grades each has. */
export const clues = {
  words: 4,
  characters: 10,
  repeats: 12,
  firstKind: KINDS,
  lastKind: KINDS,
  kindBefore: KINDS,
  kindAfter: KINDS,
  position: 7,
  rank: 16,
  firstRarity: 7,
  lastRarity: 14,
  freeLeft: 5,
  freeRight: 5,
  cohesion: 5,
  quoted: 2,
} as const;
export type Clue = keyof typeof clues;

let total = 0;
/** Where each clue's grades start in a list of all their weights. */
export const offsets = Object.fromEntries(
  Object.entries(clues).map(([clue, grades]) => [clue, (total += grades) - grades]),
) as Record<Clue, number>;

const OPENING_MARKS = '《“「『"#';
const CLOSING_MARKS = '》”」』"#';

/** Tells `note` each grade that a phrase earns, as a place in the list of weights, with the share of it that applies. */
export function weigh(
  { first, last, places, extendedLeft, extendedRight, withoutFirst, withoutLast }: Phrase,
  { text, tokens, inHeading, words, ranked }: Reading,
  note: (grade: number, share: number) => void,
): void {
  const [head, tail] = [tokens[first]!, tokens[last]!];
  const count = places.length;
  const joined = last > first;
  let headed = false;
  let quoted = false;
  for (const place of places) {
    const end = place + last - first;
    headed ||= inHeading[place]!;
    quoted ||=
      OPENING_MARKS.includes(text[tokens[place]!.start - 1] ?? ' ') &&
      CLOSING_MARKS.includes(text[tokens[end]!.end] ?? ' ');
    note(offsets.kindBefore + (place > 0 ? tokens[place - 1]!.kind : Kind.stop), 1 / count);
    note(offsets.kindAfter + (tokens[end + 1]?.kind ?? Kind.stop), 1 / count);
  }
  let rank = 0;
  for (let at = first; at <= last; at++) rank += words.get(tokens[at]!.hash)?.rank ?? 0;
  const rarestPart = Math.min(withoutFirst?.places.length ?? count, withoutLast?.places.length ?? count);
  /** A phrase that always comes inside the same longer one is only a part of that. */
  const freedom = (extended: number): number =>
    extended === 0 ? 0 : count === 1 ? 1 : extended === count ? 2 : 2 * extended > count ? 3 : 4;

  note(offsets.words + last - first, 1);
  note(offsets.characters + Math.min(9, tail.end - head.start - 2), 1);
  note(offsets.repeats + (headed ? 6 : 0) + (count < 5 ? count - 1 : count < 8 ? 4 : 5), 1);
  if (joined) note(offsets.firstKind + head.kind, 1);
  note(offsets.lastKind + tail.kind, 1);
  note(offsets.position + Math.min(6, Math.floor(Math.log2(1 + tokens[places[count - 1]!]!.start / 6))), 1);
  note(
    offsets.rank + (joined ? 8 : 0) + Math.min(7, Math.floor((8 * rank) / (last - first + 1) / (ranked[0]?.rank ?? 1))),
    1,
  );
  if (joined) note(offsets.firstRarity + Math.min(6, Math.max(0, Math.floor((head.rarity - 3) / 1.3))), 1);
  note(offsets.lastRarity + (joined ? 7 : 0) + Math.min(6, Math.max(0, Math.floor((tail.rarity - 3) / 1.3))), 1);
  note(offsets.freeLeft + freedom(extendedLeft), 1);
  note(offsets.freeRight + freedom(extendedRight), 1);
  if (joined)
    note(
      offsets.cohesion +
        (count === 1 ? (rarestPart === 1 ? 0 : 1) : rarestPart === count ? 2 : rarestPart < 2 * count ? 3 : 4),
      1,
    );
  note(offsets.quoted + (quoted ? 1 : 0), 1);
}
