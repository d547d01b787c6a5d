import type { Forecast } from '../../topics/hotspots.ts';
import { cooled, rounded } from './heat.ts';
import { FORECAST_MS, type Pulse } from './pulse.ts';

/** The share of hours that should end at or below each figure. */
export const quantiles = { low: 0.1, heat: 0.5, high: 0.9 };

/** For each of `cluesOf`. `bench/quality/forecast.ts` fits them. */
const fitted = {
  low: [0.882, 0.107, 0.032, -0.314],
  heat: [1.516, 0.174, 0.02, -0.062],
  high: [2.773, 0.362, -0.007, 0.351],
};

/** Its heat from the last quarter of an hour, the rest of the hour and before that, and a root for the luck of small numbers. */
export function cluesOf({ heat, lastQuarter, lastHour }: Pulse): number[] {
  return [lastQuarter, lastHour - lastQuarter, heat - lastHour, Math.sqrt(heat)];
}

/** Its heat in an hour if nothing more is said. */
export function leftOf({ staying }: Pulse): number {
  return cooled(staying, FORECAST_MS);
}

export function weighed(clues: number[], weights: readonly number[]): number {
  return Math.max(
    0,
    clues.reduce((sum, clue, at) => sum + clue * weights[at]!, 0),
  );
}

/** Its heat in an hour: what will be left, which is known, and what new messages will add, which is estimated. */
export function forecastOf(pulse: Pulse): Forecast {
  const [left, clues] = [leftOf(pulse), cluesOf(pulse)];
  const at = (figure: keyof Forecast): number => rounded(left + weighed(clues, fitted[figure]));
  const heat = at('heat');
  return { low: Math.min(heat, at('low')), heat, high: Math.max(heat, at('high')) };
}
