import { setTimeout as sleep } from 'node:timers/promises';
import { Trouble } from '../trouble.ts';

/** A longer wait is left to the planner, where it survives a restart and holds up no other host. */
const LONGEST_PAUSE = 10_000;
const LONGEST_DELAY = 60_000;

/** Spaces the requests to one host. */
export class Pace {
  #lastStart = Number.NEGATIVE_INFINITY;
  #pause: { until: number; cause: Trouble } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Resolves when the caller may start a request: in order of arrival, and `delay` after the one before. */
  turn(delay: number, signal: AbortSignal): Promise<void> {
    const turn = this.#queue.then(async () => {
      for (let wait = this.#wait(delay); wait > 0; wait = this.#wait(delay)) await sleep(wait, null, { signal });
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
    const delayed = this.#lastStart + delay - now;
    if (delayed > LONGEST_DELAY) {
      throw new Trouble('blocked', `robots.txt allows only one request in ${delay / 1000} seconds.`, delayed);
    }
    return Math.max(paused, delayed);
  }
}
