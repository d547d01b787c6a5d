import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from '../logger.ts';
import type { Subscription } from './log.ts';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
const HEALTHY_MS = 60_000;

/** Runs `loop` until it is stopped, starting it afresh whenever it ends. */
export function keepRunning(what: object, loop: (signal: AbortSignal) => Promise<void>): Subscription {
  const stopping = new AbortController();
  const { signal } = stopping;
  const running = (async () => {
    for (let wait = FIRST_WAIT_MS; !signal.aborted; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
      const started = Date.now();
      await loop(signal).catch((err: unknown) => {
        if (!signal.aborted) logger.error({ err, ...what }, 'Starting again from what is committed');
      });
      if (Date.now() - started > HEALTHY_MS) wait = FIRST_WAIT_MS;
      await sleep(wait, undefined, { signal }).catch(() => {});
    }
  })();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
