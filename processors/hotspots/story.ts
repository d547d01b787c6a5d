import type { Hotspot, RankedHotspot } from '../../topics/hotspots.ts';
import type { Cluster } from './clusters.ts';
import { Heat, rounded, sparksOf } from './heat.ts';
import { type Name, nameOf, unnamed } from './naming.ts';
import { compare } from './order.ts';
import { type Overflow, sumTones, type Tones } from './overflow.ts';
import type { Vector } from './vectors.ts';
import { messagesIn, type Thread, type Unit } from './window.ts';

/** What can't be worked out again from the window. */
export interface StoryState {
  readonly id: string;
  name: Name;
  /** Messages gained since it was named. */
  gained: number;
  /** What its threads were about at the last reclustering. */
  profile: Vector;
  /** Its profile when it was last hot. */
  core: Vector;
  /** The key of its longest thread at that time. */
  mainThread: string;
  peakHeat: number;
  firstSeenAt: number;
  overflow: Overflow;
}

/** Below this share of its peak a story keeps its name and its core: what is left is only its fringe. */
const COLD = 0.25;
/** Losing less than this share of its messages is the usual coming and going at a story's edge. */
const SPLIT = 1 / 3;
/** It is named again each time it has grown by this share. */
const GROWTH_TO_RENAME = 0.1;

/** A hotspot while it lives. */
export class Story {
  readonly state: StoryState;
  readonly threads = new Set<Thread>();
  #tones: Tones = sumTones([]);
  #heat = new Heat([]);
  #sparks: ReturnType<typeof sparksOf> = [];

  constructor(state: StoryState) {
    this.state = state;
  }

  get count(): number {
    return this.#tones.count;
  }

  /** Differs when there is something new to say, which cooling is not. */
  get signature(): string {
    const { count, positive, negative } = this.#tones;
    const { title, keywords } = this.state.name;
    return [count, positive, negative, rounded(this.#heat.atLatest), title, ...keywords].join();
  }

  heatAt(time: number): number {
    return this.#heat.at(time);
  }

  /** The heat that each message added, as of the last recount. */
  heatByUnit(): Map<Unit, number> {
    return new Map(this.#sparks.map(({ unit, heat }) => [unit, heat]));
  }

  recount(): void {
    // Floats are summed in an order that a restart does not change.
    const units = [...this.threads].sort((a, b) => compare(a.key, b.key)).flatMap((thread) => thread.units);
    const tones = { count: units.length, positive: 0, neutral: 0, negative: 0 };
    for (const { sentiment } of units) tones[sentiment]++;
    this.#tones = sumTones([tones, ...this.state.overflow]);
    this.#sparks = sparksOf(units);
    this.#heat = new Heat([...this.#sparks, ...this.state.overflow]);
  }

  carryOn({ threads, profile }: Cluster, now: number): void {
    this.state.profile = profile;
    if (this.isCold(now)) return;
    this.state.core = profile;
    this.state.mainThread = threads.reduce((a, b) => (b.units.length > a.units.length ? b : a)).key;
  }

  /** Threads that turn out to tell another story take their title along and, if they are many, their share of the peak. */
  part(leaving: Thread[], now: number): void {
    if (this.isCold(now)) return;
    const { state } = this;
    if (leaving.some(({ subject }) => subject.message === state.name.titleFrom)) state.name = unnamed;
    const share = messagesIn(leaving) / messagesIn(this.threads);
    if (share >= SPLIT) state.peakHeat = rounded(state.peakHeat * (1 - share));
  }

  isCold(now: number): boolean {
    return this.heatAt(now) < COLD * this.state.peakHeat;
  }

  /** Takes in what a tick changed. */
  update(now: number, final: boolean): void {
    const { state } = this;
    this.recount();
    state.peakHeat = Math.max(state.peakHeat, rounded(this.heatAt(now)));
    for (const { time } of this.#sparks) state.firstSeenAt = Math.min(state.firstSeenAt, time);
    const grown = state.gained > (final ? 0 : GROWTH_TO_RENAME * this.#sparks.length);
    if (this.threads.size === 0 || (state.name.title && (!grown || this.isCold(now)))) return;
    state.name = nameOf([...this.threads], state.profile, state.name);
    state.gained = 0;
  }

  rank(monitor: string, now: number): RankedHotspot {
    return { ...this.describe(monitor, now), trendFrom: this.#heat.trendStart(now) };
  }

  describe(monitor: string, now: number): Hotspot {
    const { id, name, peakHeat, firstSeenAt } = this.state;
    return {
      monitor,
      id,
      title: name.title,
      keywords: name.keywords,
      heat: rounded(this.heatAt(now)),
      peakHeat,
      trend: this.#heat.trendTo(now),
      ...this.#tones,
      firstSeenAt,
      updatedAt: now,
      endedAt: null,
      mergedInto: null,
    };
  }
}
