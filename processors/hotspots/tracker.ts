import type { Curation, LaneTick } from '../../topics/digests.ts';
import type { Footprint } from '../../topics/footprints.ts';
import { type Overview, rankings, type Standing } from '../../topics/hotspots.ts';
import type { Context } from '../processor.ts';
import { LEAST_MESSAGES } from './bars.ts';
import { Curations } from './curations.ts';
import { HOUR_MS, WEEK_MS } from './heat.ts';
import { type Change, Inbox } from './inbox.ts';
import { leadingWords } from './leading-words.ts';
import { type Shelf, Shelves } from './shelf.ts';
import { Stories } from './stories.ts';
import { sumTones } from './tally.ts';
import { ageTotals, fold, type Totals, unfold, within } from './totals.ts';
import { volumeOf } from './volume.ts';
import { type Unit, WINDOW_MS, Window } from './window.ts';

/** As much as fifty plain posts at once. In a month of one university's Weibo, one story in twenty reaches it. */
const FOLLOW_HEAT = 50;
const RANKING_EVERY_MS = 5_000;

// Reclustering costs in proportion to the window's threads, and runs when it has earned that much credit. So it keeps
// up with each tick while the window is small, and takes a fixed share of the work when it is large.
const CREDIT_PER_CHANGE = 1;
const CREDIT_PER_LIVE_TICK = 1000;
const CREDIT_PER_REPLAYED_TICK = 50;
const LIVE_TICK_MS = 60_000;
/** However little has changed, it waits no longer than this. */
const LONGEST_WAIT_MS = 2 * 3_600_000;

/** An overview reads every message, so the larger the window, the longer one stands. */
const overviewLife = (messages: number, live: boolean): number =>
  live ? messages / 5 : Math.min(4 * HOUR_MS, Math.max(HOUR_MS, 2000 * messages));
/** This many changes make an overview due sooner, so that a replay has most moments while a story is growing. */
const changesPerOverview = (messages: number): number => Math.max(8, messages / 50);

interface Progress extends Totals {
  credit: number;
  /** The tick at which the first change came that no reclustering has seen. */
  unsettledSince: number | null;
  rankedAt: number;
  /** Changes since the last overview. Older state has none. */
  unsurveyed?: number;
  /** The lowest version that it has been sent, or null before any. Older state has none. */
  firstVersion?: number | null;
}

/** The monitor's own totals are only counts. */
const withoutHeat = (unit: Unit) => ({ unit, time: unit.time, heat: 0, afterCopies: 0 });

/** Follows the hotspots of one monitor from tick to tick. */
export class Tracker {
  readonly #monitor: string;
  readonly #context: Context;
  readonly #capacity: number;
  readonly #shelves: Shelves;
  readonly #inbox: Inbox;
  readonly #curations: Curations;
  readonly #window: Window;
  readonly #stories: Stories;
  readonly #progress: Progress;
  readonly #progressShelf: Shelf<Progress>;
  readonly #overviewShelf: Shelf<Overview>;
  #overview: Overview | undefined;

  constructor(monitor: string, context: Context, capacity: number) {
    this.#monitor = monitor;
    this.#context = context;
    this.#capacity = capacity;
    this.#shelves = new Shelves((name) => context.table(`${name}:${encodeURIComponent(monitor)}`));
    this.#inbox = new Inbox(this.#shelves);
    this.#curations = new Curations(this.#shelves);
    this.#window = new Window(this.#shelves);
    const followHeat = (): number =>
      context.control().monitors.find(({ name }) => name === monitor)?.followHeat ?? FOLLOW_HEAT;
    this.#stories = new Stories(monitor, this.#window, this.#shelves, followHeat);
    this.#overviewShelf = this.#shelves.named('overview');
    this.#overview = this.#overviewShelf.get('overview');
    this.#progressShelf = this.#shelves.named('progress');
    this.#progress = this.#progressShelf.get('progress') ?? {
      credit: 0,
      unsettledSince: null,
      rankedAt: 0,
      firstVersion: null,
      overflow: [],
      past: [],
    };
  }

  take(record: Change | LaneTick | Curation): void {
    if (record.kind === 'curation') return this.#curations.hold(record);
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
    const [monitor, time] = [this.#monitor, this.#inbox.now];
    for (const output of this.#stories.endAll(time)) this.#context.emit(output);
    // Sinks are given no tombstones.
    const nothing = { ...sumTones([]), hotspots: [], hour: null, week: null, overview: null };
    this.#context.emit(rankings.put({ monitor, time, ...nothing, last: true }));
    this.#context.emit(rankings.remove(this.#monitor));
    this.#shelves.discard();
  }

  #advance(before: number, now: number, final: boolean, changes: Change[]): void {
    const progress = this.#progress;
    const window = this.#window;
    const live = now - before < LIVE_TICK_MS;
    // Before the clock jumps, so that nothing cools or ages out without having had its chance to cluster.
    if (now - (progress.unsettledSince ?? now) > LONGEST_WAIT_MS) {
      this.#recluster(before);
      // That tick has had a report already, whose memberships these must outrank.
      this.#report(before, false, before + 1);
    }

    let changed = this.#makeRoom(now);
    const expired = window.expire(now);
    this.#stories.age(expired, now);
    ageTotals(progress, expired.map(withoutHeat), now);
    const spilledUpTo = progress.overflow.reduce((latest, { time }) => Math.max(latest, time), -Infinity);
    if (this.#amendTotals(changes, now)) changed = true;
    for (const change of changes) {
      const counted =
        change.kind === 'digest' && change.revised && change.time <= spilledUpTo && !window.unit(change.message);
      if (!counted) window.apply(change, now);
    }
    progress.unsurveyed = (progress.unsurveyed ?? 0) + changes.length;
    const threads = window.settle(now);
    this.#stories.follow(threads);
    const withdrawn = changes.flatMap(({ kind, message }) => (kind === 'withdrawal' ? message : []));
    this.#stories.unsay(new Set([...withdrawn, ...threads.values().flatMap(({ retracted }) => retracted)]));
    this.#curate(now);

    for (const [{ units }, { subjectChanged, added }] of threads) {
      changed = true;
      if (units.length === 0 || !(subjectChanged || (added.length > 0 && units.length - added.length < LEAST_MESSAGES)))
        continue;
      progress.credit += CREDIT_PER_CHANGE;
      progress.unsettledSince ??= now;
    }
    if (progress.unsettledSince !== null) {
      progress.credit += live ? CREDIT_PER_LIVE_TICK : CREDIT_PER_REPLAYED_TICK;
      if (final || progress.credit >= window.threads.size) this.#recluster(now);
    }

    if (this.#report(now, final) || changed || final || now - progress.rankedAt >= RANKING_EVERY_MS)
      this.#rank(now, live, final);
    this.#progressShelf.set('progress', progress);
  }

  /** Counts messages that come too old for the window, and takes out deleted ones that have left it. Tells whether any went. */
  #amendTotals(changes: Change[], now: number): boolean {
    const progress = this.#progress;
    const deleted: [string, Footprint][] = [];
    for (const change of changes) {
      if (change.kind === 'withdrawal') {
        if (change.footprint && !this.#window.unit(change.message)) deleted.push([change.message, change.footprint]);
        continue;
      }
      if (progress.firstVersion === null || change.version < (progress.firstVersion ?? 0))
        progress.firstVersion = change.version;
      if (!change.revised && change.time <= now - WINDOW_MS && change.time > now - WEEK_MS)
        fold(progress.past, withoutHeat({ ...change, copies: 0, isReply: false }), WEEK_MS);
    }
    // What was collected before there was such a monitor is in its scope, but not in its totals.
    for (const [, footprint] of deleted)
      if (footprint.version >= (progress.firstVersion ?? 0)) unfold(progress, footprint, now);
    this.#stories.discount(deleted, now);
    return deleted.length > 0;
  }

  #curate(now: number): void {
    for (const curation of this.#curations.release(now)) {
      const output = this.#stories.curate(curation, now);
      if (output) this.#context.emit(output);
      // A muted story's words leave the wall together with it.
      this.#overview = undefined;
      this.#overviewShelf.delete('overview');
    }
  }

  /** Reduces the oldest messages of an overfull window to totals, and lets old totals go. Tells whether any went. */
  #makeRoom(now: number): boolean {
    const { overflow } = this.#progress;
    const spilled: Unit[] = [];
    while (this.#window.size > this.#capacity) {
      const unit = this.#window.oldest!;
      this.#window.retire(unit, now);
      fold(overflow, withoutHeat(unit), WINDOW_MS);
      spilled.push(unit);
    }
    this.#stories.spill(spilled);
    if (overflow.every(({ time }) => time > now - WINDOW_MS)) return false;
    this.#stories.expireOverflow(now);
    return true;
  }

  #recluster(now: number): void {
    this.#stories.recluster(now);
    this.#progress.credit = 0;
    this.#progress.unsettledSince = null;
  }

  #report(now: number, final: boolean, version = now): boolean {
    const outputs = this.#stories.report(now, final, version);
    for (const output of outputs) this.#context.emit(output);
    return outputs.length > 0;
  }

  /** Nobody reads the rankings that a replay rushes through, so they leave out the hour and the week. */
  #rank(now: number, live: boolean, final: boolean): void {
    if (!this.#context.isRead(rankings)) return;
    const inFull = live || final;
    const [hour = null, week = null] = inFull ? [this.#standing(HOUR_MS, now), this.#standing(WEEK_MS, now)] : [];
    const day = this.#standing(WINDOW_MS, now);
    const busy = !live && (this.#progress.unsurveyed ?? 0) >= changesPerOverview(this.#window.size);
    const due = final || busy || now - (this.#overview?.time ?? -Infinity) >= overviewLife(this.#window.size, live);
    if (due) this.#survey(day, now);
    const overview = ((due || live) && this.#overview) || null;
    this.#context.emit(rankings.put({ monitor: this.#monitor, time: now, ...day, hour, week, overview, last: false }));
    // After a pause, the next tick makes up for it.
    this.#progress.rankedAt = inFull ? now : 0;
  }

  #survey({ hotspots }: Standing, now: number): void {
    const heard = [...this.#window.threads.values()].filter((thread) => !this.#stories.isMuted(thread));
    const words = leadingWords(heard, hotspots, (thread) => this.#stories.idOf(thread));
    this.#overview = { time: now, ...words, ...volumeOf(this.#window, this.#progress.overflow, now) };
    this.#overviewShelf.set('overview', this.#overview);
    this.#progress.unsurveyed = 0;
  }

  #standing(span: number, now: number): Standing {
    const window = this.#window;
    const { overflow, past } = this.#progress;
    const held = span < WINDOW_MS ? window.tonesAfter(now - span) : { count: window.size, ...window.tones };
    const totals = within([...overflow, ...past], span, now).map(({ tally }) => tally);
    return { ...sumTones([held, ...totals]), hotspots: this.#stories.ranked(span, now) };
  }
}
