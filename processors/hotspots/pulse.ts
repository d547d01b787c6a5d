import type { Stage } from '../../topics/hotspots.ts';
import { cooled, type Heat, HOUR_MS, rounded, WEEK_MS } from './heat.ts';
import { WINDOW_MS } from './window.ts';

export const FORECAST_MS = HOUR_MS;
const HALF_HOUR_MS = HOUR_MS / 2;
const AGES = [HOUR_MS / 4, HALF_HOUR_MS, HOUR_MS, WINDOW_MS - FORECAST_MS, Infinity] as const;

/** To grow is to gain this share of its peak in half an hour, so that a stray reply revives nothing. */
const GROWTH = 0.05;
/** Two hours of silence take it below this share of its peak. */
const NEAR_PEAK = 0.8;
const FEW_MESSAGES = 10;

/** A hotspot's heat, and how much of that comes from messages of each age. */
export interface Pulse {
  readonly heat: number;
  readonly lastQuarter: number;
  readonly lastHalf: number;
  readonly lastHour: number;
  /** From messages that will still be in the window at the time of the forecast. */
  readonly staying: number;
}

export function pulseOf(day: Heat, now: number): Pulse {
  const [lastQuarter, lastHalf, lastHour, staying, heat] = day.youngerThan(AGES, now);
  return { heat, lastQuarter, lastHalf, lastHour, staying };
}

export function stageOf({ heat, lastHalf }: Pulse, peakHeat: number, messages: number, age: number): Stage {
  const gained = heat - cooled(heat - lastHalf, -HALF_HOUR_MS);
  if (gained > GROWTH * peakHeat) return age < HALF_HOUR_MS || messages < FEW_MESSAGES ? 'emerging' : 'rising';
  return heat > NEAR_PEAK * peakHeat ? 'peak' : 'fading';
}

/** The heat added in the last hour, over that of its average hour before. 1 is added to each, so that a lone reply is no burst. */
export function burstOf(lastHour: number, lastWeek: number, age: number): number {
  const hoursBefore = Math.max(1, Math.min(age, WEEK_MS) / HOUR_MS - 1);
  return rounded((1 + lastHour) / (1 + (lastWeek - lastHour) / hoursBefore));
}
