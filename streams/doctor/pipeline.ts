import { setTimeout as sleep } from 'node:timers/promises';
import { health, type SourceHealth } from '../../topics/health.ts';
import { rankings } from '../../topics/hotspots.ts';
import { FOLLOWED } from '../../topics/links.ts';
import { pulses } from '../../topics/pulses.ts';
import { visitLetters } from '../dead-letters/letters.ts';
import { entriesOf } from '../log/records.ts';
import { type LogView, readValues } from '../log/views/view.ts';
import type { Stage } from '../tasks/stage.ts';
import { topology } from '../topology.ts';
import type { Roll } from '../watchdog/census.ts';
import { type Finding, ok, skewOf, warning } from './findings.ts';

const LONG_BACKLOG = 10_000;
/** Even the slowest stage commits each second while it has input. */
const STUCK_AFTER_MS = 5000;
const STALE_AFTER_MS = 60_000;

/** Changes when the stage commits. A group that never does is behind by the whole topic. */
async function gaugeOf(view: LogView, { name, from }: Stage): Promise<{ waiting: number; done: number }> {
  const waiting = await view.lag(name, from);
  return { waiting, done: waiting && (await view.lag('nobody', from)) - waiting };
}

export async function* checkLag(view: LogView, roll: Roll): AsyncGenerator<Finding> {
  const gauges = await Promise.all(topology.map(async (stage) => [stage, await gaugeOf(view, stage)] as const));
  const behind = new Map(gauges.filter(([, { waiting }]) => waiting > 0));
  const stuck = new Set(behind.keys().filter(({ role }) => roll.get(role)?.length));
  for (const deadline = performance.now() + STUCK_AFTER_MS; stuck.size > 0 && performance.now() < deadline;) {
    await sleep(250);
    for (const stage of stuck) {
      const { waiting, done } = await gaugeOf(view, stage);
      if (waiting === 0 || done !== behind.get(stage)?.done) stuck.delete(stage);
    }
  }
  const late = [...behind].filter(([stage, { waiting }]) => stuck.has(stage) || waiting > LONG_BACKLOG);
  if (late.length === 0) yield ok('lag', 'No stage is far behind.');
  for (const [stage, { waiting }] of late) {
    const backlog = `${stage.name} is behind by ${waiting.toLocaleString('en')}`;
    yield stuck.has(stage)
      ? warning('lag', `${backlog}, and is not moving.`, `Read the log of the role ${stage.role}.`)
      : warning('lag', `${backlog}.`, `If that does not fall, give the role ${stage.role} more CPU or more processes.`);
  }
}

export async function* checkClock(view: LogView, roll: Roll): AsyncGenerator<Finding> {
  const askedAt = Date.now();
  let time = 0;
  await readValues(view, rankings, { last: 1 }, (ranking) => (time = Math.max(time, ranking.time)));
  if (time > askedAt) yield* skewOf("The monitor's clock", time, askedAt);
  else if (time > 0 && askedAt - time > STALE_AFTER_MS && roll.get('hotspots')?.length) {
    const message = `The latest ranking is ${Math.round((askedAt - time) / 1000)} seconds old, so the wall is stale.`;
    yield warning('clock', message, "Look at the lag of intake and hotspots, and at this host's clock.");
  }
  // The broker stamps each pulse as it arrives.
  const leads: number[] = [];
  await readValues(
    view,
    pulses,
    { last: 10 },
    (pulse, { timestamp }) => timestamp && leads.push(pulse.time - timestamp),
  );
  const worst = leads.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0] ?? 0;
  yield* skewOf('A host that runs intake', worst, 0, 0, 'Kafka');
}

export async function* checkSources(view: LogView): AsyncGenerator<Finding> {
  const latest = new Map<string, SourceHealth | null>();
  await view.read(health, 'start', (record) => {
    for (const { key, value } of entriesOf(health, [record])) if (!key.startsWith(FOLLOWED)) latest.set(key, value);
  });
  const sources = [...latest.values()].filter((source) => source !== null);
  const ailing = sources.filter(({ state }) => state !== 'healthy' && state !== 'starting');
  if (ailing.length === 0) yield ok('sources', `None of ${sources.length} is unhealthy.`);
  for (const { source, state, reason } of ailing)
    yield warning('sources', `${source} is ${state}. ${reason ?? ''}`.trim(), 'Try its URL with "tingfeng preview".');
}

export async function* checkDeadLetters(view: LogView): AsyncGenerator<Finding> {
  const counts = new Map<string, number>();
  await visitLetters(view, {}, ({ stage, state }) => {
    if (state === 'waiting') counts.set(stage, (counts.get(stage) ?? 0) + 1);
  });
  const waiting = Array.from(counts, ([stage, count]) => `${count} from ${stage}`).join(', ');
  yield waiting
    ? warning('dead letters', `Waiting: ${waiting}.`, 'Run "tingfeng dead-letters list", and replay or dismiss them.')
    : ok('dead letters', 'None is waiting.');
}
