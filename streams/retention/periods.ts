import type { Retention } from '../settings/retention-settings.ts';

const DAY_MS = 86_400_000;

/** Null if any is for ever. */
export function longestOf(...periods: (number | null)[]): number | null {
  return periods.includes(null) ? null : Math.max(...(periods as number[]));
}

/** A message that is collected again unchanged is stored again after this long, so that its age starts afresh. */
export function renewalOf({ messages, rejected }: Retention): number {
  const shortest = Math.min(messages ?? Infinity, rejected ?? Infinity);
  return shortest === Infinity ? Infinity : Math.min(DAY_MS, shortest / 10);
}
