import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from '../logger.ts';
import { repeat } from '../repeat.ts';
import type { Settings } from '../settings/settings.ts';
import type { Slices } from '../stores/expiry/slices.ts';
import type { SearchIndex } from '../stores/search/contract.ts';
import type { Stores } from '../stores/stores.ts';
import { longestOf } from './periods.ts';
import { stragglersIn } from './stragglers.ts';
import { sweepsOf } from './sweep.ts';
import { sweepTimeAfter } from './sweep-time.ts';
import { expireUnread } from './unread-records.ts';

const PAUSE_MS = 20_000;
/** A long backlog of one kind then holds up no other, and a former owner soon hears that it is one. */
const LONGEST_SPELL_MS = 20_000;
const DAY = 86_400_000;

export interface Sweeper {
  /** Makes this process the one that sweeps. The one before it stops at its next turn. */
  takeOver(): void;
  close(): Promise<void>;
}

/** Rests as long as each slice took, which leaves the stores to others half of the time. */
async function workThrough(slices: Slices, signal: AbortSignal): Promise<{ rows: number; isDone: boolean }> {
  const start = performance.now();
  let [rows, began] = [0, start];
  for await (const count of slices) {
    rows += count;
    await sleep(performance.now() - began);
    began = performance.now();
    if (signal.aborted || began - start > LONGEST_SPELL_MS) return { rows, isDone: false };
  }
  return { rows, isDone: true };
}

export function startSweeper(
  { retention, data, log }: Pick<Settings, 'retention' | 'data' | 'log'>,
  parts: { stores: Stores; index: SearchIndex; clock: () => number },
): Sweeper {
  const { stores, index, clock } = parts;
  const owner = randomUUID();
  const periods = Object.values(retention);
  const isSet = periods.some((period) => period !== null);
  const stragglers = stragglersIn(index, retention);
  let mustClaim = true;
  let hasWarned = false;
  // Unlike the host's clock, this cannot be set.
  let uptime = process.uptime();

  async function sweepTime(): Promise<number | null> {
    if (mustClaim) await (isSet ? stores.expiry.claim(owner, clock()) : stores.expiry.release());
    mustClaim = false;
    if (!isSet) return null;
    const [now, before] = [clock(), uptime];
    uptime = process.uptime();
    const time = await stores.expiry.advance(owner, (last) => sweepTimeAfter(last, now, 1000 * (uptime - before)));
    if (time === null) return null;
    const isFarBehind = now - time > DAY;
    if (isFarBehind && !hasWarned) {
      const times = { clock: new Date(now).toISOString(), countsFrom: new Date(time).toISOString() };
      logger.warn(times, 'The clock is far ahead of the last sweep, so retention catches up slowly. Check the clock.');
    }
    hasWarned = isFarBehind;
    return Math.min(time, now);
  }

  /** Says whether it left work for later. */
  async function sweep(signal: AbortSignal): Promise<boolean> {
    const now = await sweepTime();
    if (now === null) return false;
    const sweeps = new Map<string, Slices>(sweepsOf(retention, now, parts)).set('search', stragglers(now));
    const longest = longestOf(...periods);
    if (!log && longest !== null) sweeps.set('log', expireUnread(data, now, longest));
    let isLeft = false;
    for (const [what, slices] of sweeps) {
      if (signal.aborted) break;
      try {
        const { rows, isDone } = await workThrough(slices, signal);
        if (rows > 0) logger.debug({ what, rows }, 'Applied retention');
        isLeft ||= !isDone;
      } catch (error) {
        logger.warn({ what, reason: String(error) }, 'Could not apply retention');
      }
    }
    return isLeft && !signal.aborted;
  }

  const sweeping = repeat('apply retention', PAUSE_MS, async (signal) => {
    while (await sweep(signal));
  });
  return {
    takeOver() {
      mustClaim = true;
    },
    close: () => sweeping.stop(),
  };
}
