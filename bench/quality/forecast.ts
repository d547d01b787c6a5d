// Fits the forecast to the earlier half of some cascades and tests it on the rest: node bench/quality/forecast.ts FILE
import { cluesOf, forecastOf, leftOf, quantiles, weighed } from '../../processors/hotspots/forecast.ts';
import { HOUR_MS, rounded } from '../../processors/hotspots/heat.ts';
import { type Moment, momentsOf, type Row } from './cascades.ts';
import { readRows } from './data.ts';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name the file of cascades: node bench/quality/forecast.ts FILE');

function meanOf<T>(items: T[], measure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + measure(item), 0) / items.length;
}

/** Quantile regression, by ever smaller steps along one weight or two. */
function fit(moments: Moment[], quantile: number): number[] {
  const cases = moments.map(({ pulse, heatToCome }) => ({ clues: cluesOf(pulse), added: heatToCome - leftOf(pulse) }));
  const lossOf = (weights: number[]): number =>
    meanOf(cases, ({ clues, added }) => {
      const short = added - weighed(clues, weights);
      return Math.max(quantile * short, (quantile - 1) * short);
    });
  let best = cases[0]!.clues.map(() => 0);
  let least = lossOf(best);
  const places = [-1, ...best.keys()];
  const moves = places.flatMap((up) => places.map((down) => best.map((_, at) => +(at === up) - +(at === down))));
  for (let step = 0.512; step >= 0.001;) {
    const before = least;
    for (const move of moves) {
      const tried = best.map((weight, at) => rounded(weight + step * move[at]!));
      const loss = lossOf(tried);
      if (loss < least) [best, least] = [tried, loss];
    }
    if (least === before) step /= 2;
  }
  return best;
}

function report(name: string, moments: Moment[]): void {
  const cases = moments.map(({ pulse, heatToCome }) => ({ pulse, came: rounded(heatToCome), ...forecastOf(pulse) }));
  const errors = [
    meanOf(cases, ({ came, heat }) => Math.abs(came - heat)),
    meanOf(cases, ({ came, pulse }) => Math.abs(came - pulse.heat)),
    meanOf(cases, ({ came, pulse }) => Math.abs(came - leftOf(pulse))),
  ].map((error) => error.toFixed(2));
  const covered = 100 * meanOf(cases, ({ came, low, high }) => +(low <= came && came <= high));
  const width = meanOf(cases, ({ low, high }) => high - low).toFixed(1);
  console.log(
    `| ${name} | ${cases.length.toLocaleString('en')} | ${errors.join(' | ')} | ${covered.toFixed(0)}% | ${width} |`,
  );
}

const rows = readRows<Row>(file).sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
const cascades = Array.from(Map.groupBy(rows, ({ thread }) => thread).values(), momentsOf);
const half = Math.floor(cascades.length / 2);
const [earlier, later] = [cascades.slice(0, half).flat(), cascades.slice(half).flat()];

console.log(`Weights for processors/hotspots/forecast.ts, fitted to the first ${half} cascades:`);
for (const [figure, quantile] of Object.entries(quantiles))
  console.log(`  ${figure}: [${fit(earlier, quantile).join(', ')}],`);

console.log(`\nThe shipped weights on the other ${cascades.length - half}:\n`);
console.log('| Moments | Number | Forecast | No change | Cooling alone | In range | Mean width |');
console.log(`|${' --- |'.repeat(7)}`);
report('All', later);
report(
  'In the first six hours',
  later.filter(({ age }) => age <= 6 * HOUR_MS),
);
report(
  'Heat of 50 or more',
  later.filter(({ pulse }) => pulse.heat >= 50),
);
report(
  'Half of its heat is under an hour old',
  later.filter(({ pulse }) => pulse.lastHour >= pulse.heat / 2),
);
