import { setTimeout as sleep } from 'node:timers/promises';
import { captures } from '../../topics/captures.ts';
import { messageKey } from '../../topics/message-fields.ts';
import type { Log } from '../log/log.ts';
import { publish } from '../log/records.ts';
import { repeat } from '../repeat.ts';
import type { Resources } from '../resources.ts';
import type { Stage } from '../tasks/stage.ts';
import { carryOut, deletionsUnder } from './carry-out.ts';
import type { DeletionNote } from './contract.ts';
import { emptyJournals, rebuildFiles } from './files.ts';
import { purgeHotspots, purgeLetters, purgeLog } from './purge-log.ts';
import { recallDeletions } from './recall.ts';

const TURN_MS = 2_000;
/** Hotspots let a message go at a tick, and are ranked again within five seconds. */
const SETTLED_AFTER_MS = 8_000;
/** A stage that is behind or not running holds up a purge for this long. The purge is then made again later. */
const PATIENCE_MS = 5 * 60_000;
const LONGEST_PAUSE_MS = 60_000;
/** Alerts wait while a file is rebuilt, so a larger one is left to `tingfeng vacuum`. */
const LARGEST_REBUILT_BYTES = 32e6;

/** Soon at first, and then ever more seldom. */
function isDueAgain(since: number, last: number, now: number): boolean {
  return now - last >= Math.min((now - since) / 8, LONGEST_PAUSE_MS);
}

/** Whether each stage in turn came to the end of its input, so that none still has a deleted message in hand. */
async function havePassed(log: Log, stages: readonly Stage[], signal: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + PATIENCE_MS;
  for (const { name, from } of stages) {
    while ((await log.lag(name, from)) > 0) {
      if (performance.now() > deadline) return false;
      await sleep(50, undefined, { signal });
    }
  }
  return true;
}

/** Goes back to the files that were in use, until none is left. */
async function inEveryFile(work: (names?: string[]) => string[], signal: AbortSignal): Promise<void> {
  for (let left = work(); left.length > 0; left = work(left)) await sleep(TURN_MS, undefined, { signal });
}

/** Follows deletions through to the disk. Every step may be repeated, and `dms_deletion` says what is left to do. */
export function startPurger(stages: readonly Stage[], resources: Resources): { close(): Promise<void> } {
  const { log, places, clock, control } = resources;
  /** Those that wait only for the archive. */
  const cleared = new Set<string>();
  const asked = new Map<string, { since: number; last: number }>();
  let recalled = false;
  let sweptAt = 0;

  async function clear(due: DeletionNote[], signal: AbortSignal): Promise<boolean> {
    const [stores, index] = await Promise.all([resources.stores(), resources.search()]);
    const passed = await havePassed(log, stages, signal);
    // These were on their way when their thread was deleted.
    const late = [];
    for (const post of due.filter(({ wholeThread }) => wholeThread)) late.push(await deletionsUnder(index, post));
    await carryOut(late.flat(), { log, index, stores, control });
    // Again, since a sink may have been in the middle of a batch the first time.
    await stores.deletions.erase(due);
    await index.erase(due);
    await index.sweep(signal);
    const keys = new Set(due.map(messageKey));
    await purgeLog(log, keys, signal);
    await purgeLetters(log, places.data, resources.zone, signal);
    if (passed) await purgeHotspots(log, keys, signal);
    await log.sweep?.(clock());
    await inEveryFile((names) => rebuildFiles(places.data, LARGEST_REBUILT_BYTES, names), signal);
    await inEveryFile((names) => emptyJournals(places.data, names), signal);
    return passed && late.flat().length === 0 && !signal.aborted;
  }

  async function purge(signal: AbortSignal): Promise<void> {
    const stores = await resources.stores();
    if (!recalled && (await stores.deletions.latestAt()) !== null) await recallDeletions(log, stores);
    recalled = true;
    const waiting = (await stores.deletions.unpurged()).filter(
      ({ deletedAt }) => clock() >= deletedAt + SETTLED_AFTER_MS,
    );
    if (waiting.length === 0) return;
    const due = waiting.filter((deletion) => !cleared.has(messageKey(deletion)));
    if (due.length > 0 && (await clear(due, signal))) for (const deletion of due) cleared.add(messageKey(deletion));
    const isCut = await stores.cuts.progress();
    const done = waiting.filter((deletion) => cleared.has(messageKey(deletion)) && isCut(deletion));
    await stores.deletions.markPurged(done, clock());
    for (const deletion of done) cleared.delete(messageKey(deletion));
  }

  async function askForCuts(files: string[], now: number): Promise<void> {
    for (const file of new Set(asked.keys()).difference(new Set(files))) asked.delete(file);
    for (const file of files) {
      const asking = asked.getOrInsert(file, { since: now, last: now });
      if (!isDueAgain(asking.since, asking.last, now)) continue;
      await publish(log, [captures.put({ kind: 'cut', file })]);
      asking.last = now;
    }
  }

  /** A site that still shows a deleted message keeps sending its words to the archive and through the log. */
  async function keepClear(): Promise<void> {
    const stores = await resources.stores();
    const latest = await stores.deletions.latestAt();
    if (latest === null) return;
    const now = clock();
    await askForCuts(await stores.cuts.files(), now);
    if (!isDueAgain(latest, sweptAt, now)) return;
    await log.sweep?.(now);
    if (emptyJournals(places.data).length === 0) sweptAt = now;
  }

  const chores = [
    repeat('purge deleted messages', TURN_MS, (signal) =>
      purge(signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      }),
    ),
    repeat('keep deleted messages out', TURN_MS, keepClear),
  ];
  return {
    async close() {
      await Promise.all(chores.map((chore) => chore.stop()));
    },
  };
}
