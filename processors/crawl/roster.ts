import type { Completion } from '../../topics/crawl-reports.ts';

/** The messages that a thread is known to have had, oldest first. */
export interface Roster {
  /** Counts readings from the first page. */
  sweep: number;
  marks: [id: string, parent: string | null, lastSweep: number, misses: number][];
}

export interface RollCall {
  roster: Roster;
  removed: string[];
  restored: string[];
  /** Whether something was missed for the first time, which another sweep must confirm. */
  doubtful: boolean;
}

/** A deletion while we turn pages moves a reply onto a page already read, so one miss proves nothing. */
const MISSES_TO_REMOVE = 2;
const MOST_MESSAGES = 10_000;

/** Compares what a crawl found with what the thread had. */
export function callRoll(
  before: Roster | undefined,
  crawl: Pick<Completion, 'seen' | 'unread' | 'sweepBegan' | 'sweepEnded'>,
): RollCall {
  const sweep = (before?.sweep ?? 0) + Number(crawl.sweepBegan);
  const marks = new Map(before?.marks.map((mark) => [mark[0], mark]));
  const restored: string[] = [];
  for (const { id, parent } of crawl.seen) {
    if ((marks.get(id)?.[3] ?? 0) >= MISSES_TO_REMOVE) restored.push(id);
    marks.set(id, [id, parent, sweep, 0]);
  }

  const unread = new Set<string | null>(crawl.unread);
  const removed: string[] = [];
  let doubtful = false;
  for (const [id, parent, lastSweep, misses] of marks.values()) {
    if (lastSweep === sweep || misses >= MISSES_TO_REMOVE) continue;
    if (unread.has(parent)) marks.set(id, [id, parent, sweep, misses]);
    else if (crawl.sweepEnded) {
      marks.set(id, [id, parent, lastSweep, misses + 1]);
      if (misses + 1 === MISSES_TO_REMOVE) removed.push(id);
      else doubtful = true;
    }
  }

  // The post stays, so that even the longest thread's disappearance is noted.
  const all = [...marks.values()];
  all.splice(1, all.length - MOST_MESSAGES);
  return { roster: { sweep, marks: all }, removed, restored, doubtful };
}
