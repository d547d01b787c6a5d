import { appendFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { usageOf } from '../speed/program.ts';
import { startSoaked } from './monitor.ts';
import { measureFolder } from './samples.ts';
import { trafficFrom } from './traffic.ts';
import { judge, type Sample } from './verdict.ts';

// Runs a monitor through weeks of event time, and fails if its memory or its files still grow once they should be full.
const DAY = 86_400_000;
const SAMPLES = 300;
const usage = 'Usage: npm run soak -- DATA_FOLDER [--minutes 30] [--days 60] [--retention 7] [--rate 50]';

const number = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
const options = { minutes: number(30), days: number(60), retention: number(7), rate: number(50) };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [minutes = 0, days = 0, retention = 0, rate = 0] = Object.keys(options).map((name) =>
  Number(values[name as keyof typeof options]),
);
if (!positionals[0] || ![minutes, days, retention, rate].every((value) => value > 0)) throw new Error(usage);

const message = trafficFrom(positionals[0]);
const folder = mkdtempSync(join(tmpdir(), 'tingfeng-soak-'));
const speed = (days * DAY) / (minutes * 60_000);
const origin = Date.now();
const today = (): number => ((Date.now() - origin) * speed) / DAY;
console.log(`${days} days at ${Math.round(speed)} times the pace. The data, the log and the samples are in ${folder}`);

await using monitor = await startSoaked(folder, `${retention}d`, origin, speed);
const samples: Sample[] = [];
const began = performance.now();
let sent = 0;
for (let nextSample = 0; today() < days; await sleep(500)) {
  const due = Math.min(1000, Math.floor(((performance.now() - began) / 1000) * rate) - sent);
  const batch = Array.from({ length: due }, () => message(sent++, Math.floor(today())));
  if (due > 0) await monitor.request('/api/v1/messages', batch);
  if (today() < nextSample) continue;
  nextSample = today() + days / SAMPLES;
  await monitor.request(`/api/v1/messages?q=${encodeURIComponent('学校')}`);
  const figures = { 'memory MB': usageOf(monitor.child)?.megabytes ?? NaN, ...measureFolder(join(folder, 'data')) };
  samples.push({ day: today(), figures });
  appendFileSync(join(folder, 'samples.jsonl'), `${JSON.stringify(samples.at(-1))}\n`);
  if (samples.length % 10 !== 1) continue;
  const sizes = Object.entries(figures).filter(([name]) => /^(memory|(?!archive)\w+\.db) MB$/.test(name));
  console.log(`day ${today().toFixed(0)}:`, sizes.map(([name, size]) => `${name} ${size.toFixed(1)}`).join(', '));
}

const cores = (usageOf(monitor.child)?.cpuSeconds ?? NaN) / (minutes * 60);
console.log(`\n${sent} messages, on ${cores.toFixed(2)} of a core`);
const findings = judge(samples, retention, days / minutes);
if (!findings)
  throw new Error('The run ended too soon after everything was full to judge it. Give it more --minutes or --days.');
const shown = findings.filter(({ later }) => later > 0);
console.table(
  shown.map((it) => ({ ...it, earlier: Number(it.earlier.toFixed(1)), later: Number(it.later.toFixed(1)) })),
);
const growing = findings.filter(({ verdict }) => verdict === 'GROWS').map(({ name }) => name);
console.log(growing.length > 0 ? `Still growing: ${growing.join(', ')}` : 'Memory and disk are flat.');
if (growing.length > 0) process.exitCode = 1;
