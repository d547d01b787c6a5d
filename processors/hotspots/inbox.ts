import type { Digest, LaneTick, Withdrawal } from '../../topics/digests.ts';
import { compare } from './order.ts';
import type { Shelf, Shelves } from './shelf.ts';

export type Change = Digest | Withdrawal;
type Moment = Pick<LaneTick, 'time' | 'final'>;

interface Clock {
  /** The last tick of each lane. */
  lanes: (Moment | null)[];
  /** Lanes learn of a new monitor at different ticks. Its clock starts at the first that they all passed on. */
  start: number;
  now: number;
}

const keyOf = ({ after, version, kind, message }: Change): string => `${after}/${version}/${kind}/${message}`;

/** Turns lanes that interleave in any way into one sequence of ticks, each with the changes that came before it. */
export class Inbox {
  readonly #clock: Clock;
  readonly #clockShelf: Shelf<Clock>;
  readonly #shelf: Shelf<Change>;
  /** By `after`, then by key. */
  readonly #waiting = new Map<number, Map<string, Change>>();

  constructor(shelves: Shelves) {
    this.#clockShelf = shelves.named('clock');
    this.#clock = this.#clockShelf.get('clock') ?? { lanes: [], start: 0, now: 0 };
    this.#shelf = shelves.named('waiting');
    for (const change of this.#shelf.load()) this.#waitingAfter(change.after).set(keyOf(change), change);
  }

  get now(): number {
    return this.#clock.now;
  }

  hold(change: Change): void {
    const key = keyOf(change);
    const waiting = this.#waitingAfter(change.after);
    if (waiting.has(key)) return;
    waiting.set(key, change);
    this.#shelf.insert(key, change);
  }

  /** Notes a lane's tick. If that was the slowest lane, gives the moment that all have now reached. */
  pass({ lane, lanes, time, final }: LaneTick): (Moment & { changes: Change[] }) | undefined {
    const clock = this.#clock;
    const last = clock.lanes[lane];
    if (last && time <= last.time) return undefined;
    if (!last) clock.start = Math.max(clock.start, time);
    if (clock.lanes.length !== lanes) clock.lanes = Array.from({ length: lanes }, (_, at) => clock.lanes[at] ?? null);
    clock.lanes[lane] = { time, final };
    this.#clockShelf.set('clock', clock);

    const slowest = clock.lanes.reduce((a, b) => (a && b ? (a.time <= b.time ? a : b) : null));
    if (!slowest || slowest.time <= clock.now || slowest.time < clock.start) return undefined;
    clock.now = slowest.time;
    return { ...slowest, changes: this.#release() };
  }

  #waitingAfter(after: number): Map<string, Change> {
    return this.#waiting.getOrInsertComputed(after, () => new Map());
  }

  /** The highest version of each message that is due, in order of time and key. */
  #release(): Change[] {
    const latest = new Map<string, Change>();
    for (const [after, waiting] of this.#waiting) {
      if (after >= this.#clock.now) continue;
      for (const [key, change] of waiting) {
        const rival = latest.get(change.message);
        if (!rival || (change.version - rival.version || compare(key, keyOf(rival))) > 0)
          latest.set(change.message, change);
        this.#shelf.delete(key);
      }
      this.#waiting.delete(after);
    }
    const timeOf = (change: Change): number => (change.kind === 'digest' ? change.time : 0);
    return [...latest.values()].sort((a, b) => timeOf(a) - timeOf(b) || compare(a.message, b.message));
  }
}
