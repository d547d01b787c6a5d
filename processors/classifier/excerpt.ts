import { simplify } from '../text/simplify.ts';

/** Advertisers open with the offer and close with how to reach them, so a long text is read at both ends. */
const EXCERPT_LENGTH = 300;
/** Masking shortens a text, so it gets more than an excerpt to work on. */
const MASKED_LENGTH = 2 * EXCERPT_LENGTH;

/** Private-use characters, each standing for something whose spelling says nothing. */
const PATH = '\ue000';
const EMAIL = '\ue001';
const MENTION = '\ue002';
const LONG_NUMBER = '\ue003';

/** Training data comes with people's details masked. These make masked and live text look the same. */
const MASKS: readonly (readonly [RegExp, string])[] = [
  [/[\u200b-\u200f\ufeff\ue000-\ue003]|\ufe0f/g, ''],
  // A link keeps its host, or a shared picture would look like a shop.
  [/((?:https?:\/\/|www\.)[\w.-]+)[!-~]*/g, `$1${PATH}`],
  [/[\w.+-]{1,40}@[\w-]{1,40}(?:\.[a-z]{2,10}){1,3}/g, EMAIL],
  [/@[\w\u4e00-\u9fff·-]{1,30}/g, MENTION],
  [/\d{7,}/g, LONG_NUMBER],
  [/\d/g, '0'],
  [/\s+/g, ' '],
];

/** The start and the end of a text that is longer than `length`. */
export function bothEnds(text: string, length: number): string {
  const tail = length >> 2;
  return text.length <= length ? text : text.slice(0, length - tail) + text.slice(-tail);
}

/** What the model sees of a text, in training and in service alike. Its cost is bounded whatever the text's length. */
export function excerptOf(text: string): string {
  let masked = simplify(bothEnds(text.trim(), MASKED_LENGTH));
  for (const [pattern, mask] of MASKS) masked = masked.replace(pattern, mask);
  return bothEnds(masked.trim(), EXCERPT_LENGTH);
}
