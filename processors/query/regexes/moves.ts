import type { Program } from './program.ts';

const END = -1;

/** A set of a program's leaves, a bit for each. */
export function bitsOf(program: Program, leaves: Iterable<number> = []): Int32Array {
  const bits = new Int32Array((program.leaves >> 5) + 1);
  for (const leaf of leaves) bits[leaf >> 5]! |= 1 << leaf;
  return bits;
}

/**
 * Where a program goes after a character, under one set of conditions. Most readers lead to the next, which is a shift.
 * Other moves are jumps, looked up for eight readers at once in a table that fills as it is used.
 */
export class Moves {
  readonly #opening: Int32Array;
  readonly #shifting: Int32Array;
  readonly #jumping: Int32Array;
  readonly #jumps: Int32Array[];
  /** By a byte's place and value, where its entry starts, or 0. */
  readonly #starts: Int32Array;
  /**
   * An entry is the readers of the word that could add nothing to it, then pairs of a word's place and its bits, then
   * `END`. They share one array so that they stay in the processor's cache.
   */
  #entries = new Int32Array(16);
  #used = 1;

  constructor(program: Program, holding: number) {
    const targets = program.readers.map((reader) => program.leavesFrom(program.after(reader), holding));
    const jumps = targets.map((leaves, reader) => leaves.filter((leaf) => leaf !== reader + 1));
    const readersWhere = (holds: (reader: number) => boolean) => bitsOf(program, program.readers.filter(holds));
    this.#opening = bitsOf(program, program.leavesFrom(program.start, holding));
    this.#shifting = readersWhere((reader) => targets[reader]!.includes(reader + 1));
    this.#jumping = readersWhere((reader) => jumps[reader]!.length > 0);
    this.#jumps = jumps.map((leaves) => bitsOf(program, leaves));
    this.#starts = new Int32Array(256 * Math.ceil(jumps.length / 8));
  }

  /** Sets `live` to the leaves that follow the readers in `taken`, and those at which a match may start. */
  from(taken: Int32Array, live: Int32Array): void {
    for (let word = 0, carry = 0; word < live.length; word++) {
      const shifted = taken[word]! & this.#shifting[word]!;
      live[word] = this.#opening[word]! | (shifted << 1) | carry;
      carry = shifted >>> 31;
    }
    for (let word = 0; word < live.length; word++)
      for (let rest = taken[word]! & this.#jumping[word]!; rest !== 0;) {
        const shift = (31 - Math.clz32(rest & -rest)) & 24;
        const key = 1024 * word + 32 * shift + ((rest >> shift) & 255);
        let at = this.#starts[key] || this.#fill(key);
        const entries = this.#entries;
        rest &= ~entries[at++]!;
        for (; entries[at] !== END; at += 2) live[entries[at]!]! |= entries[at + 1]!;
      }
  }

  #fill(key: number): number {
    const all = new Int32Array(this.#opening.length);
    for (let bit = 0; bit < 8; bit++)
      if (key & (1 << bit)) this.#jumps[8 * (key >> 8) + bit]!.forEach((bits, word) => void (all[word]! |= bits));
    const first = 32 * (key >> 10);
    const entry = [0];
    for (const [bit, jumps] of this.#jumps.slice(first, first + 32).entries())
      if (isWithin(jumps, all)) entry[0]! |= 1 << bit;
    for (let word = 0; word < all.length; word++) if (all[word]) entry.push(word, all[word]!);
    const start = this.#used;
    this.#used += entry.push(END);
    if (this.#used > this.#entries.length)
      this.#entries = new Int32Array(this.#entries.buffer.transfer(8 * this.#used));
    this.#entries.set(entry, start);
    return (this.#starts[key] = start);
  }
}

function isWithin(part: Int32Array, whole: Int32Array): boolean {
  for (let word = 0; word < part.length; word++) if (part[word]! & ~whole[word]!) return false;
  return true;
}
