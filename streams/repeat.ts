import { setTimeout as sleep } from 'node:timers/promises';
import type { Subscription } from './log/log.ts';
import { logger } from './logger.ts';

/** Does a chore now and after each pause. A failure is logged, and the next turn comes as usual. */
export function repeat(chore: string, pauseMs: number, work: (stopping: AbortSignal) => Promise<void>): Subscription {
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) {
      await work(stopping.signal).catch((error: unknown) =>
        logger.warn({ reason: String(error) }, `Could not ${chore}`),
      );
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
