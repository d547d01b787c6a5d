import { setTimeout as sleep } from 'node:timers/promises';
import { Trouble } from '../trouble.ts';
import type { Turns } from './turns.ts';

/** A longer wait is left to the planner, where it survives a restart and holds up no other host. */
const LONGEST_PAUSE = 10_000;
const LONGEST_JITTER = 100;
const LONGEST_DELAY = 60_000 + LONGEST_JITTER;

/** Spaces the requests to one host. */
export class Pace {
  readonly #host: string;
  readonly #turns: Turns | undefined;
  #lastStart = Number.NEGATIVE_INFINITY;
  #pause: { until: number; cause: Trouble } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: string, turns?: Turns) {
    this.#host = host;
    this.#turns = turns;
  }

  /** Resolves when the caller may start a request: in order of arrival, and `delay` after the one before. */
  turn(delay: number, signal: AbortSignal): Promise<void> {
    const turn = this.#queue.then(async () => {
      const turns = delay > 0 ? this.#turns : undefined;
      do {
        // Without chance, the worker nearest to the broker would win every race.
        const gap = turns ? delay + Math.random() * Math.min(delay / 10, LONGEST_JITTER) : delay;
        for (let wait = this.#wait(gap); wait > 0; wait = this.#wait(gap)) await sleep(wait, null, { signal });
      } while (turns && !(await turns.claim(this.#host, signal)));
      this.#lastStart = performance.now();
    });
    this.#queue = Promise.allSettled([turn]).then(() => null);
    return turn;
  }

  pause(milliseconds: number, cause: Trouble): void {
    const until = performance.now() + milliseconds;
    if (until > (this.#pause?.until ?? 0)) this.#pause = { until, cause };
  }

  #wait(delay: number): number {
    const now = performance.now();
    const paused = (this.#pause?.until ?? 0) - now;
    const cause = this.#pause?.cause.problem;
    if (cause && paused > LONGEST_PAUSE) throw new Trouble(cause.state, cause.reason, paused);
    const delayed = Math.max(this.#lastStart, this.#turns?.lastAt(this.#host) ?? this.#lastStart) + delay - now;
    if (delayed > LONGEST_DELAY) {
      throw new Trouble(
        'blocked',
        `robots.txt allows only one request in ${Math.round(delay / 1000)} seconds.`,
        delayed,
      );
    }
    return Math.max(paused, delayed);
  }
}
