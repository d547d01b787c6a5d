import { once } from 'node:events';
import { observations } from '../topics/observations.ts';
import { pulses } from '../topics/pulses.ts';
import type { Output } from '../topics/topic.ts';
import { decode } from '../topics/wire.ts';
import { keepRunning } from './log/keep-running.ts';
import type { Consumer, Log, StoredRecord, Subscription } from './log/log.ts';
import { publish, recordsOf } from './log/records.ts';
import { repeat } from './repeat.ts';

const TICK_MS = 1000;

export function tickAt(time: number, final = false): Output {
  return observations.broadcast({ kind: 'tick', time, final });
}

/** The clock to stamp sightings by. The later stamp wins, so all hosts must read the same one. */
export async function sharedClock(log: Log): Promise<() => number> {
  return (await log.clock?.()) ?? (() => Date.now());
}

/** The only way that the wall clock reaches the processors, so that replaying the log gives the same result. */
export function startClock(log: Log): Subscription {
  const now = (): Output => (log.onOneHost ? tickAt(Date.now()) : pulses.put({ time: Date.now() }));
  const beating = repeat('advance the clock', TICK_MS, () => publish(log, [now()]));
  if (log.onOneHost) return beating;
  const ticking = keepRunning({ group: 'clock' }, async (signal) => {
    const task = await log.consume(ticker(log));
    if (!signal.aborted) await once(signal, 'abort');
    await task.stop();
  });
  return {
    async stop() {
      await Promise.all([beating.stop(), ticking.stop()]);
    },
  };
}

/**
 * One task ticks for the whole cluster, in transactions, so every partition has the same ticks in the same order. If
 * each process wrote its own, hotspots would depend on which partition was quicker.
 */
function ticker(log: Log): Consumer {
  return {
    group: 'clock',
    topic: pulses,
    stateful: false,
    // A little under a pulse, so that none is skipped while there is one process.
    paceMs: 0.9 * TICK_MS,
    open: async () => async (batch) => {
      const time = Math.max(...batch.map(timeOf));
      return { outputs: time > 0 ? recordsOf(log, tickAt(time)) : [], changes: [] };
    },
  };
}

/** The clock never goes back, so a time counts only once both the host and the broker have reached it. */
function timeOf({ value, timestamp = Infinity }: StoredRecord): number {
  try {
    return value ? Math.min(decode(pulses, value).time, timestamp) : 0;
  } catch {
    // The next pulse says all that this one could have.
    return 0;
  }
}
