import { readFileSync } from 'node:fs';
import { type Candidates, propagateAffinity } from '../../../processors/hotspots/affinity-propagation.ts';

// Times the clustering of a matrix as affinity.py does: once unmeasured, and then for a CPU-second.
const points = JSON.parse(readFileSync(process.argv[2]!, 'utf8')) as Candidates[];
const cluster = (): number[] =>
  propagateAffinity(points, { preference: 0, damping: 0.6, steadyRounds: 5, maxRounds: 40 }).exemplars;

let labels = cluster();
const began = process.cpuUsage();
let [spent, times] = [0, 0];
for (; spent < 1000; times++) {
  labels = cluster();
  const { user, system } = process.cpuUsage(began);
  spent = (user + system) / 1000;
}
console.log(JSON.stringify({ milliseconds: spent / times, labels }));
