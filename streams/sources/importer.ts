import { setTimeout as sleep } from 'node:timers/promises';
import { observations } from '../../topics/observations.ts';
import type { Log } from '../log/log.ts';
import { publish } from '../log/records.ts';
import type { Draft } from './draft.ts';
import { sightingOf } from './sighting.ts';

/** What a file says of the last hour is still news. */
const LIVE_FOR_MS = 3_600_000;
/** A live message never queues behind more of an import than this and one batch. */
const BACKLOG = 1_000;
const UNATTENDED_AFTER_MS = 5_000;

/** Returns a function that feeds batches to a monitor, no faster than it analyses them. */
export function importInto(log: Log): (drafts: readonly Draft[]) => Promise<void> {
  let expected = 0;
  let progressAt = Date.now();

  async function waitForRoom(): Promise<void> {
    for (;;) {
      const lag = await log.lag('intake', observations);
      if (lag < expected) progressAt = Date.now();
      expected = lag;
      // With no monitor running there is no live input to make way for, and the log simply holds the messages.
      if (lag <= BACKLOG || Date.now() - progressAt > UNATTENDED_AFTER_MS) return;
      await sleep(20);
    }
  }

  return async (drafts) => {
    await waitForRoom();
    const now = Date.now();
    await publish(
      log,
      drafts.map((draft) => observations.put(sightingOf(draft, now, LIVE_FOR_MS))),
    );
    expected += drafts.length;
  };
}
