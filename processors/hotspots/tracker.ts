import type { LaneTick } from '../../topics/digests.ts';
import { rankings } from '../../topics/hotspots.ts';
import type { Context } from '../processor.ts';
import { LEAST_MESSAGES } from './clusters.ts';
import { type Change, Inbox } from './inbox.ts';
import { hasExpired, type Overflow, spill, sumTones } from './overflow.ts';
import { type Shelf, Shelves } from './shelf.ts';
import { Stories } from './stories.ts';
import { type Unit, Window } from './window.ts';

const RANKED = 20;
const RANKING_EVERY_MS = 5_000;

// Reclustering costs in proportion to the window's threads, and runs when it has earned that much credit. So it keeps
// up with each tick while the window is small, and takes a fixed share of the work when it is large.
const CREDIT_PER_CHANGE = 1;
const CREDIT_PER_LIVE_TICK = 1000;
const CREDIT_PER_REPLAYED_TICK = 50;
const LIVE_TICK_MS = 60_000;
/** However little has changed, it waits no longer than this. */
const LONGEST_WAIT_MS = 2 * 3_600_000;

interface Progress {
  credit: number;
  /** The tick at which the first change came that no reclustering has seen. */
  unsettledSince: number | null;
  rankedAt: number;
  overflow: Overflow;
}

/** Follows the hotspots of one monitor from tick to tick. */
export class Tracker {
  readonly #monitor: string;
  readonly #context: Context;
  readonly #capacity: number;
  readonly #shelves: Shelves;
  readonly #inbox: Inbox;
  readonly #window: Window;
  readonly #stories: Stories;
  readonly #progress: Progress;
  readonly #progressShelf: Shelf<Progress>;

  constructor(monitor: string, context: Context, capacity: number) {
    this.#monitor = monitor;
    this.#context = context;
    this.#capacity = capacity;
    this.#shelves = new Shelves((name) => context.table(`${name}:${encodeURIComponent(monitor)}`));
    this.#inbox = new Inbox(this.#shelves);
    this.#window = new Window(this.#shelves);
    this.#stories = new Stories(monitor, this.#window, this.#shelves);
    this.#progressShelf = this.#shelves.named('progress');
    this.#progress = this.#progressShelf.get('progress') ?? {
      credit: 0,
      unsettledSince: null,
      rankedAt: 0,
      overflow: [],
    };
  }

  take(record: Change | LaneTick): void {
    if (record.kind !== 'tick') return this.#inbox.hold(record);
    const before = this.#inbox.now;
    const reached = this.#inbox.pass(record);
    if (reached) this.#advance(before, reached.time, reached.final, reached.changes);
  }

  save(): void {
    this.#shelves.flush(this.#inbox.now);
  }

  /** Ends its hotspots and deletes all that it has stored. */
  discard(): void {
    for (const output of this.#stories.endAll(this.#inbox.now)) this.#context.emit(output);
    this.#context.emit(rankings.remove(this.#monitor));
    this.#shelves.discard();
  }

  #advance(before: number, now: number, final: boolean, changes: Change[]): void {
    const progress = this.#progress;
    const window = this.#window;
    // Before the clock jumps, so that nothing cools or ages out without having had its chance to cluster.
    if (now - (progress.unsettledSince ?? now) > LONGEST_WAIT_MS) {
      this.#recluster(before);
      this.#report(before, false);
    }

    let changed = this.#makeRoom(now);
    window.expire(now);
    const spilledUpTo = progress.overflow.reduce((latest, { time }) => Math.max(latest, time), -Infinity);
    for (const change of changes) {
      const counted =
        change.kind === 'digest' && change.revised && change.time <= spilledUpTo && !window.unit(change.message);
      if (!counted) window.apply(change, now);
    }
    const threads = window.settle(now);
    this.#stories.follow(threads);

    for (const [{ units }, { subjectChanged, added }] of threads) {
      changed = true;
      if (units.length === 0 || !(subjectChanged || (added.length > 0 && units.length - added.length < LEAST_MESSAGES)))
        continue;
      progress.credit += CREDIT_PER_CHANGE;
      progress.unsettledSince ??= now;
    }
    if (progress.unsettledSince !== null) {
      progress.credit += now - before < LIVE_TICK_MS ? CREDIT_PER_LIVE_TICK : CREDIT_PER_REPLAYED_TICK;
      if (final || progress.credit >= window.threads.size) this.#recluster(now);
    }

    if (this.#report(now, final) || changed || final || now - progress.rankedAt >= RANKING_EVERY_MS) this.#rank(now);
    this.#progressShelf.set('progress', progress);
  }

  /** Reduces the oldest messages of an overfull window to totals, and lets old totals go. Tells whether any went. */
  #makeRoom(now: number): boolean {
    const { overflow } = this.#progress;
    const spilled: Unit[] = [];
    while (this.#window.size > this.#capacity) {
      const unit = this.#window.oldest!;
      this.#window.retire(unit, now);
      spill(overflow, unit, 0);
      spilled.push(unit);
    }
    this.#stories.spill(spilled);
    if (!overflow.some((slot) => hasExpired(slot, now))) return false;
    this.#progress.overflow = overflow.filter((slot) => !hasExpired(slot, now));
    this.#stories.expireOverflow(now);
    return true;
  }

  #recluster(now: number): void {
    this.#stories.recluster(now);
    this.#progress.credit = 0;
    this.#progress.unsettledSince = null;
  }

  #report(now: number, final: boolean): boolean {
    const outputs = this.#stories.report(now, final);
    for (const output of outputs) this.#context.emit(output);
    return outputs.length > 0;
  }

  #rank(now: number): void {
    const tones = sumTones([{ count: this.#window.size, ...this.#window.tones }, ...this.#progress.overflow]);
    const hotspots = this.#stories.hottest(RANKED, now);
    this.#context.emit(rankings.put({ monitor: this.#monitor, time: now, ...tones, hotspots }));
    this.#progress.rankedAt = now;
  }
}
