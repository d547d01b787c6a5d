import { observations } from '../topics/observations.ts';
import type { Output } from '../topics/topic.ts';
import type { Log, Subscription } from './log/log.ts';
import { publish } from './log/records.ts';
import { repeat } from './repeat.ts';

export function tickAt(time: number, final = false): Output {
  return observations.broadcast({ kind: 'tick', time, final });
}

/** The only way that the wall clock reaches the processors, so that replaying the log gives the same result. */
export function startClock(log: Log): Subscription {
  return repeat('advance the clock', 1000, () => publish(log, [tickAt(Date.now())]));
}
