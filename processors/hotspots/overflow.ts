import { cooled, type Spark } from './heat.ts';
import { type Unit, WINDOW_MS } from './window.ts';

const SLOT_MS = 30 * 60_000;

export interface Tones {
  count: number;
  positive: number;
  negative: number;
}

/** Totals by half hour of the messages that a full window had no room for. They count until they would have aged out. */
export type Overflow = (Tones & { time: number; heat: number })[];

export function spill(overflow: Overflow, { time, sentiment }: Unit, heat: number): void {
  let slot = overflow.findLast((slot) => Math.floor(slot.time / SLOT_MS) === Math.floor(time / SLOT_MS));
  if (!slot) overflow.push((slot = { time, heat: 0, count: 0, positive: 0, negative: 0 }));
  const latest = Math.max(slot.time, time);
  slot.heat = cooled(slot.heat, latest - slot.time) + cooled(heat, latest - time);
  slot.time = latest;
  slot.count++;
  if (sentiment !== 'neutral') slot[sentiment]++;
}

export function hasExpired({ time }: Spark, now: number): boolean {
  return time <= now - WINDOW_MS;
}

export function sumTones(parts: Tones[]): Tones {
  const sum = (field: keyof Tones): number => parts.reduce((total, part) => total + part[field], 0);
  return { count: sum('count'), positive: sum('positive'), negative: sum('negative') };
}
