import type { Span } from '../../topics/alerts.ts';
import { ALPHABETIC, DIGIT, fold, INVISIBLE, kindOf, widthOf } from './characters.ts';
import type { Term } from './query.ts';
import { Reading } from './reading.ts';

/** Punctuation that people write or leave out as they please: Wi-Fi is WiFi. */
const OPTIONAL = /[[\s\p{P}]--[#%&*@]]/gv;
const STOP = /[。!?,;….:\n\u2029]/;
const BEFORE_TERM = /^[\s,、;。]+/;
const AFTER_TERM = /(?<![\s,、;。.:!?/…])[\s,、;。.:!?/…]+$/;

const NONE: readonly never[] = [];

/** Thousands of terms match more quickly the less memory they take, and a list that has grown keeps room to spare. */
function compact<T>(list: readonly T[]): readonly T[] {
  return list.length ? list.slice() : NONE;
}

export function readTerm(text: string): Term {
  const reading = new Reading(text);
  const { letters } = reading;
  const inner: { at: number; symbols: string }[] = [];
  const stops: number[] = [];
  for (let at = 1; at < letters.length; at++) {
    const gap = reading.gap(at);
    const inNumber = reading.kind(at - 1) === DIGIT && reading.kind(at) === DIGIT;
    const symbols = gap.replace(inNumber ? /[\s,]/g : OPTIONAL, '');
    if (symbols) inner.push({ at, symbols });
    if (STOP.test(gap)) stops.push(at);
  }
  const [lead, trail] = letters.length
    ? [reading.gap(0).replace(BEFORE_TERM, ''), reading.gap(letters.length).replace(AFTER_TERM, '')]
    : [reading.gap(0).trim(), ''];
  return { kind: 'term', text, letters: compact(letters), lead, trail, inner: compact(inner), stops: compact(stops) };
}

function holdsInOrder(gap: string, symbols: string): boolean {
  let from = 0;
  for (const symbol of symbols) {
    from = gap.indexOf(symbol, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

/** The letter of the text at which letter `at` stands, of a term that starts at `first`. Pinyin takes several for one. */
export function placeOf(term: Term, reading: Reading, first: number, at = term.letters.length): number {
  if (!term.syllables) return first + at;
  let place = first;
  for (let letter = 0; letter < at; letter++)
    place += reading.kind(place) === ALPHABETIC ? (term.syllables[letter]?.length ?? 1) : 1;
  return place;
}

/** Given that the term's letters, or their sounds, are in the text from letter `first`, whether the term is. */
export function standsAt(term: Term, reading: Reading, first: number): boolean {
  const after = placeOf(term, reading, first);
  if (!reading.startsWord(first) || !reading.startsWord(after)) return false;
  if (term.lead && !reading.gap(first).endsWith(term.lead)) return false;
  if (term.trail && !reading.gap(after).startsWith(term.trail)) return false;
  for (const { at, symbols } of term.inner)
    if (!holdsInOrder(reading.gap(placeOf(term, reading, first, at)), symbols)) return false;
  const stops = reading.stopsBetween(first, after - 1);
  if (stops === 0 || stops > term.stops.length) return stops === 0;
  const allowed = term.stops.map((at) => placeOf(term, reading, first, at));
  return stops === allowed.filter((gap) => reading.stopsBetween(gap - 1, gap)).length;
}

/** Where each visible code point of a gap is in the original, repeated for each of its units once folded. */
function placesInGap(reading: Reading, at: number): Span[] {
  const places: Span[] = [];
  for (let start = reading.end(at - 1); start < reading.start(at);) {
    const point = reading.text.codePointAt(start) ?? 0;
    const end = start + widthOf(point);
    if (kindOf(point) !== INVISIBLE)
      for (let unit = widthOf(fold(point)); unit > 0; unit--) places.push({ start, end });
    start = end;
  }
  return places;
}

/** The stretches of the original, up to `limit`, for a term found at letter `first` or, if it has no letters, in that gap. */
export function spansAt(term: Term, reading: Reading, first: number, limit: number): Span[] {
  const { lead, trail, letters } = term;
  if (letters.length) {
    const after = placeOf(term, reading, first);
    const opening = lead ? placesInGap(reading, first).at(-lead.length) : undefined;
    const closing = trail ? placesInGap(reading, after)[trail.length - 1] : undefined;
    return [{ start: opening?.start ?? reading.start(first), end: closing?.end ?? reading.end(after - 1) }];
  }
  const gap = reading.gap(first);
  const places = placesInGap(reading, first);
  const spans: Span[] = [];
  for (let at = gap.indexOf(lead); at >= 0 && spans.length < limit; at = gap.indexOf(lead, at + lead.length))
    spans.push({ start: places[at]?.start ?? 0, end: places[at + lead.length - 1]?.end ?? 0 });
  return spans;
}
