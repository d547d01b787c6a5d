import { CHARACTER } from '../../../processors/query/characters.ts';
import { fieldValues } from '../../../processors/query/field-values.ts';
import { type Field, fields } from '../../../processors/query/query.ts';
import { Reading } from '../../../processors/query/reading.ts';
import type { Message } from '../../../topics/messages.ts';

// FTS5's `ascii` tokenizer splits at spaces and keeps whatever is not ASCII, so the tokens are exactly the ones made
// here. Words are letters alone. Every other token starts with a symbol, so no word can pass for it.

export const EVERY_MESSAGE = '∀';
export const NO_MESSAGE = '∅';
/** Stands in for the joins of a message that has too many to list. */
export const ANY_JOIN = '‿';
const STOP = '。';
const JOIN_LENGTH = 16;
const MAX_JOINS = 100_000;

/** Letters that the text has as several words in a row, as `v p n` has vpn. */
export function joinToken(letters: string): string {
  return `‿${letters.slice(0, JOIN_LENGTH)}`;
}

export function symbolToken(symbol: string): string {
  return `§${symbol.codePointAt(0)}`;
}

export function fieldToken(field: Field, value: string): string {
  return `¶${field}¶${value.replace(/[^a-z0-9\P{ASCII}]|¶/gu, (mark) => `¶${mark.charCodeAt(0)}¶`)}`;
}

export interface Word {
  /** Its first letter's place in the reading. */
  readonly at: number;
  readonly kind: number;
  text: string;
}

export function wordsOf(reading: Reading): Word[] {
  const words: Word[] = [];
  reading.letters.forEach((letter, at) => {
    const text = String.fromCodePoint(letter);
    const last = words.at(-1);
    if (last && !reading.startsWord(at)) last.text += text;
    else words.push({ at, kind: reading.kind(at), text });
  });
  return words;
}

function addJoins(words: readonly Word[], joins: Set<string>): void {
  words.forEach(({ kind, text }, first) => {
    if (kind === CHARACTER || joins.size > MAX_JOINS) return;
    let joined = text;
    for (let next = first + 1; words[next]?.kind === kind; next++) {
      joined += words[next]?.text;
      joins.add(joinToken(joined));
      if (joined.length >= JOIN_LENGTH) break;
    }
  });
}

/** A message's words in order, with a token at each stop, so a phrase of tokens is found just where a rule finds it. */
export function indexTokens(message: Message): string {
  let tokens = EVERY_MESSAGE;
  const symbols = new Set<string>();
  const joins = new Set<string>();
  for (const passage of [message.title, message.text]) {
    if (!passage) continue;
    const reading = new Reading(passage);
    const words = wordsOf(reading);
    for (const { at, text } of words) {
      tokens += at === 0 || reading.isStop(at) ? ` ${STOP} ${text}` : ` ${text}`;
      if (reading.hasGap(at)) for (const symbol of reading.gap(at)) symbols.add(symbol);
    }
    for (const symbol of reading.gap(reading.letters.length)) symbols.add(symbol);
    addJoins(words, joins);
  }
  for (const symbol of symbols) tokens += ` ${symbolToken(symbol)}`;
  for (const join of joins.size > MAX_JOINS ? [ANY_JOIN] : joins) tokens += ` ${join}`;
  for (const field of fields) for (const value of fieldValues(message, field)) tokens += ` ${fieldToken(field, value)}`;
  return tokens;
}
