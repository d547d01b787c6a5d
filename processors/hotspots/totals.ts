import { cooled, type Slot, type Spark, tallyIn, WEEK_MS } from './heat.ts';
import { emptyTally } from './tally.ts';
import { WINDOW_MS } from './window.ts';

/** Half an hour each for a day, and three and a half hours for a week. */
const SLOTS_IN_SPAN = 48;

/** What is known of messages that the window no longer holds one by one. */
export interface Totals {
  /** Those of the last 24 hours that a full window had no room for. */
  overflow: Slot[];
  /** Those of the six days before. */
  past: Slot[];
}

/** Reduces a message to totals, or adds totals to those of another span. */
export function fold(slots: Slot[], part: Spark | Slot, span: number): void {
  const indexOf = (time: number): number => Math.floor((time * SLOTS_IN_SPAN) / span);
  let slot = slots.findLast(({ time }) => indexOf(time) === indexOf(part.time));
  if (!slot) slots.push((slot = { time: part.time, heat: 0, tally: emptyTally() }));
  const latest = Math.max(slot.time, part.time);
  slot.heat = cooled(slot.heat, latest - slot.time, span) + cooled(part.heat, latest - part.time, span);
  slot.time = latest;
  tallyIn(slot.tally, part);
}

export function within<Part extends { time: number }>(parts: Part[], span: number, now: number): Part[] {
  return parts.filter(({ time }) => time > now - span);
}

/** Moves what is over a day old into the past, and forgets what is over a week old. */
export function ageTotals(totals: Totals, expired: Spark[], now: number): void {
  for (const part of [...totals.overflow.filter(({ time }) => time <= now - WINDOW_MS), ...expired])
    fold(totals.past, part, WEEK_MS);
  totals.overflow = within(totals.overflow, WINDOW_MS, now);
  totals.past = within(totals.past, WEEK_MS, now);
}

export function moveTotals(from: Totals, to: Totals): void {
  to.overflow.push(...from.overflow.splice(0));
  for (const slot of from.past.splice(0)) fold(to.past, slot, WEEK_MS);
}
