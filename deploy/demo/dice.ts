import { hash } from 'node:crypto';

/** Chance that a seed repeats. */
export class Dice {
  readonly #seed: number;
  #rolls = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** From 0 up to, but not including, 1. */
  roll(): number {
    return hash('sha256', `${this.#seed}/${this.#rolls++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  between(low: number, high: number): number {
    return Math.floor(low + this.roll() * (high - low));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length)] as T;
  }

  /** Settles each `{a|b}` in a line. */
  fill(line: string): string {
    return line.replace(/\{(.*?)\}/g, (_, choices: string) => this.pick(choices.split('|')));
  }
}
