import { simplify } from '../text/simplify.ts';

/** The kinds from `CHARACTER` up are letters: what terms are made of. The rest may stand between them. */
export const INVISIBLE = 1;
export const SYMBOL = 2;
/** A word by itself, in a script that puts no spaces between words. */
export const CHARACTER = 3;
export const ALPHABETIC = 4;
export const DIGIT = 5;

const KIND_BITS = 3;
const kinds: readonly (readonly [RegExp, number])[] = [
  [/[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}]/u, INVISIBLE],
  [/\p{Extended_Pictographic}/u, SYMBOL],
  [/\p{LC}/u, ALPHABETIC],
  [/\p{Nd}/u, DIGIT],
  [/[\p{L}\p{Script=Han}]/u, CHARACTER],
];

/** Pairs that `simplify` keeps apart because Simplified text has both. Traditional 乾淨 must still find 干净. */
const sameForMatching: Readonly<Record<string, string>> = { 乾: '干', 著: '着', 妳: '你', ς: 'σ' };

/** Plain forms of ｖ, ⓥ, 𝐯, é and ⾷. Emoji and list numbers (🈲, ①) stay symbols. */
function plainForm(character: string): string {
  if (/[\p{Extended_Pictographic}\p{No}]/u.test(character)) return character;
  const plain = character.normalize('NFKD').replace(/(?<=\p{Script=Latin})\p{M}+/u, '');
  const composed = plain.normalize('NFC');
  return /^.$/su.test(composed) ? composed : character;
}

function describe(point: number): number {
  const simple = simplify(plainForm(String.fromCodePoint(point)));
  const folded = sameForMatching[simple] ?? simple;
  const kind = kinds.find(([pattern]) => pattern.test(folded))?.[1] ?? SYMBOL;
  return ((folded.codePointAt(0) ?? point) << KIND_BITS) | kind;
}

// Filled as characters are met: describing all of Unicode would take a second at start-up.
const descriptions = new Int32Array(0x110000);

function descriptionOf(point: number): number {
  return descriptions[point] || (descriptions[point] = describe(point));
}

export function kindOf(point: number): number {
  return descriptionOf(point) & ((1 << KIND_BITS) - 1);
}

/** The one form that stands for all the ways to write this code point. */
export function fold(point: number): number {
  return descriptionOf(point) >> KIND_BITS;
}

/** In UTF-16 units. */
export function widthOf(point: number): number {
  return point > 0xffff ? 2 : 1;
}
