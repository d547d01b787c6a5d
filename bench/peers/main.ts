import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { startServer } from '../../deploy/servers/servers.ts';
import { type Contest, OURS, type Setting } from './contest.ts';
import { analyze } from './contests/analyze.ts';
import { clustering } from './contests/clustering.ts';
import { coWords } from './contests/co-words.ts';
import { crawl } from './contests/crawl.ts';
import { pipeline } from './contests/pipeline.ts';
import { versions } from './installs.ts';
import { hardware, heading, row } from './table.ts';

const contests: Record<string, (setting: Setting) => Promise<Contest>> = {
  pipeline,
  'co-words': coWords,
  analyze,
  clustering,
  crawl,
};

/** Runs the sides in turn, and in the opposite order every other time, so that a drift in speed favours none. */
async function hold(name: string, contest: Contest, count: number): Promise<{ rows: string[]; checks: string[] }> {
  const sides = Object.entries(contest.sides);
  const runs = new Map<string, Record<string, number>[]>();
  let checks: string[] = [];
  for (let run = 1; run <= count; run++, sides.reverse()) {
    const outputs = new Map<string, unknown>();
    for (const [side, work] of sides) {
      const { figures, output } = await work();
      const said = Object.entries(figures).map(([unit, value]) => `${value.toFixed(1)} ${unit}`);
      console.error(`${name}, run ${run}, ${side}: ${said.join('; ')}`);
      runs.getOrInsert(side, []).push(figures);
      outputs.set(side, output);
    }
    const others = [...outputs].filter(([side]) => side !== OURS);
    checks = others.map(([side, output]) => `- \`${name}\`, ${side}: ${contest.check(outputs.get(OURS), output)}.`);
  }
  return { rows: contest.comparisons.map((comparison) => row(comparison, runs)), checks };
}

async function compare(data: string, names: string[], { runs, scale }: { runs: number; scale: number }): Promise<void> {
  const load = loadavg()[0]?.toFixed(1);
  const scratch = mkdtempSync(join(tmpdir(), 'tingfeng-peers-'));
  // Exiting is what stops the broker and the contestants.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  let broker: Promise<{ url: string }> | undefined;
  const setting: Setting = {
    data: resolve(data),
    scaled: (size) => Math.ceil(size * scale),
    folder: () => mkdtempSync(join(scratch, 'run-')),
    kafka: async () => (await (broker ??= startServer('kafka'))).url,
  };

  const [rows, checks]: [string[], string[]] = [[], []];
  for (const name of new Set(names)) {
    // One that fails leaves the others' figures standing.
    try {
      const held = await hold(name, await contests[name]!(setting), Math.ceil(runs));
      rows.push(...held.rows);
      checks.push(...held.checks);
    } catch (error) {
      console.error(error);
      checks.push(`- \`${name}\` **failed**: ${(error as Error).message.split('\n')[0]}`);
      process.exitCode = 1;
    }
  }
  console.log(`${[heading, ...rows].join('\n')}\n\nMedian (lowest–highest), with --runs ${runs} --scale ${scale}.`);
  console.log(`${hardware()}, with a load of ${load} at the start.\n${[...versions].join(', ')}.`);
  console.log(`\nOutputs against ours:\n\n${checks.join('\n')}`);
}

function positive(typed: string): number {
  if (Number.isFinite(Number(typed)) && Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError('Give a number above 0.');
}

const all = Object.keys(contests);
await program
  .name('node bench/peers/main.ts')
  .description('Runs the built Tingfeng and its peers in turn on the same work, and prints a Markdown table.')
  .argument('<data>', 'the folder with streams/, labelled/ and pages/')
  .addArgument(new Argument('[contests...]', 'which to hold').choices(all).default(all, 'all'))
  .option('--runs <n>', 'how many times each side runs', positive, 3)
  .option('--scale <x>', 'multiplies the size of every input', positive, 1)
  .action(compare)
  .parseAsync();
