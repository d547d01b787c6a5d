import type { Problem } from '../../topics/crawl-reports.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** How many due boards or threads one tick handles. The rest wait for the next. */
export const DUE_PER_TICK = 500;
export const LONGEST_THREAD_BACKOFF = 6 * HOUR;

/** How long to wait for an answer before issuing a request again. */
export function patience(reissues: number): number {
  return Math.min(2 * MINUTE * 2 ** reissues, 30 * MINUTE);
}

/** How long to wait after so many failures in a row. */
export function backoff(failures: number, problem: Problem, longest: number): number {
  return Math.max(Math.min(10 * SECOND * 3 ** (failures - 1), longest), problem.waitMilliseconds);
}

/** Polling speeds up quickly on a busy board and slows gently on a quiet one. */
export function nextInterval(interval: number, usual: number, busy: boolean): number {
  const adapted = busy ? interval / 2 : interval * 1.25;
  return Math.round(Math.min(Math.max(adapted, usual / 4, SECOND), usual * 5));
}

/** How long until a thread of this age is read again, or null once it is too old. */
export function revisitGap(age: number): number | null {
  return age > 7 * DAY ? null : Math.round(Math.max(2 * MINUTE, age / 2));
}
