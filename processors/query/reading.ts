import { CHARACTER, DIGIT, fold, INVISIBLE, kindOf, widthOf } from './characters.ts';

const SENTENCE_END = /[。!?\u2029]|\n[^\S\n]*\n/;
const PAUSE = /[,;…]|\.\s/;
const WITHIN_NUMBER = /^[.:]$/;
const LONG_GAP = 8;

function visibleIn(text: string, start: number, end: number): string {
  let visible = '';
  for (let offset = start; offset < end;) {
    const point = text.codePointAt(offset) ?? 0;
    if (kindOf(point) !== INVISIBLE) visible += String.fromCodePoint(fold(point));
    offset += widthOf(point);
  }
  return visible;
}

/**
 * A text as matching sees it: its letters, folded, and the gaps between them.
 * Gap `at` is the one before letter `at`, so gap 0 opens the text and gap `letters.length` closes it.
 */
export class Reading {
  readonly text: string;
  readonly letters: number[] = [];
  readonly #starts: number[] = [];
  #longGaps: Map<number, string> | undefined;
  #stopCounts: number[] | undefined;
  #wordCounts: number[] | undefined;

  constructor(text: string) {
    this.text = text;
    for (let offset = 0; offset < text.length;) {
      const point = text.codePointAt(offset) ?? 0;
      if (kindOf(point) >= CHARACTER) {
        this.letters.push(fold(point));
        this.#starts.push(offset);
      }
      offset += widthOf(point);
    }
  }

  /** Where a letter starts in the original. */
  start(at: number): number {
    return this.#starts[at] ?? this.text.length;
  }

  end(at: number): number {
    return at < 0 ? 0 : this.start(at) + widthOf(this.written(at));
  }

  /** A letter's code point before folding. */
  written(at: number): number {
    return this.text.codePointAt(this.start(at)) ?? 0;
  }

  kind(at: number): number {
    return kindOf(this.letters[at] ?? 0);
  }

  hasGap(at: number): boolean {
    return this.end(at - 1) < this.start(at);
  }

  /** The spaces and symbols in a gap, folded. */
  gap(at: number): string {
    const start = this.end(at - 1);
    const end = this.start(at);
    if (end - start < LONG_GAP) return visibleIn(this.text, start, end);
    this.#longGaps ??= new Map();
    return this.#longGaps.getOrInsertComputed(at, () => visibleIn(this.text, start, end));
  }

  /** A word is one Chinese character, a run of alphabetic letters, or a run of digits. */
  startsWord(at: number): boolean {
    if (at === 0 || at >= this.letters.length) return true;
    const kind = this.kind(at);
    return kind === CHARACTER || kind !== this.kind(at - 1) || this.hasGap(at);
  }

  /** Whether a term may not run across this gap. */
  isStop(at: number): boolean {
    if (!this.hasGap(at)) return false;
    if (SENTENCE_END.test(this.gap(at))) return true;
    // 其中，国家 says nothing of 中国, but a lone letter between two pauses (敏，感，词) is a word spelled out.
    return this.#isPause(at) && !this.#isPause(at - 1) && !this.#isPause(at + 1);
  }

  /** How many stops lie between two letters. */
  stopsBetween(first: number, last: number): number {
    if (this.start(last) - this.start(first) === last - first) return 0;
    this.#stopCounts ??= this.#runningCount((at) => this.isStop(at));
    return (this.#stopCounts[last] ?? 0) - (this.#stopCounts[first] ?? 0);
  }

  /** The number of the word that a letter is in. */
  wordAt(at: number): number {
    this.#wordCounts ??= this.#runningCount((letter) => this.startsWord(letter));
    return this.#wordCounts[at] ?? 0;
  }

  #isPause(at: number): boolean {
    if (at <= 0 || at >= this.letters.length || !this.hasGap(at)) return false;
    const gap = this.gap(at);
    if (this.kind(at - 1) !== DIGIT || this.kind(at) !== DIGIT) return PAUSE.test(gap);
    // 1,000 is 1000, but 99.6 is not 996.
    return gap !== ',' && (WITHIN_NUMBER.test(gap) || PAUSE.test(gap));
  }

  #runningCount(counts: (at: number) => boolean): number[] {
    let count = 0;
    return this.letters.map((_, at) => (counts(at) ? ++count : count));
  }
}
