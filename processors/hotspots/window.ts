import type { Digest } from '../../topics/digests.ts';
import { CoWords } from './co-words.ts';
import { Copies } from './copies.ts';
import type { Change } from './inbox.ts';
import { compare, Queue } from './order.ts';
import type { Shelf, Shelves } from './shelf.ts';
import { noSubject, REPLIES_READ, type Subject, subjectOf, threadSubject } from './subject.ts';
import type { Tones } from './tally.ts';

export const WINDOW_MS = 24 * 3_600_000;
/** How long a post is remembered after it has left the window, as the context of late replies. */
const MEMORY_MS = 7 * WINDOW_MS;

/** A message in the window. */
export interface Unit extends Omit<Digest, 'kind' | 'monitor' | 'after'> {
  /** How many near-copies of it were in the window when it came. */
  copies: number;
  isReply: boolean;
}

export interface Thread {
  readonly key: string;
  /** Oldest first, as of the last `settle`. */
  units: Unit[];
  subject: Subject;
  /** Its post, once that has left the window. */
  pastPost: Subject | null;
}

export function messagesIn(threads: Iterable<Thread>): number {
  return Iterator.from(threads).reduce((sum, { units }) => sum + units.length, 0);
}

/** What a tick did to one thread. */
export interface ThreadChange {
  readonly added: Unit[];
  /** The keys of messages that were withdrawn, moved or reworded. */
  readonly retracted: string[];
  subjectChanged: boolean;
  /** Whether any message left it. */
  thinned: boolean;
}

const byAge = (a: Unit, b: Unit): number => a.time - b.time || compare(a.message, b.message);
const sameNumbers = (a: number[], b: number[]): boolean => a.length === b.length && a.every((n, at) => n === b[at]);

/** The messages of the last 24 hours of event time, by thread, with their co-word matrix. */
export class Window {
  readonly threads = new Map<string, Thread>();
  readonly coWords = new CoWords();
  readonly tones = { positive: 0, neutral: 0, negative: 0 };
  readonly #units = new Map<string, Unit>();
  /** Also holds units that have since been replaced or withdrawn. They are skipped when they come up. */
  #byAge = new Queue(byAge);
  #stale = 0;
  readonly #copies = new Copies();
  readonly #unitShelf: Shelf<Unit>;
  /** An entry has no end while its thread is in the window. */
  readonly #pastPosts: Shelf<{ post: Subject; until: number | null }>;
  readonly #departed: Shelf<{ version: number; until: number }>;
  #changes = new Map<Thread, ThreadChange>();

  constructor(shelves: Shelves) {
    this.#unitShelf = shelves.named('units');
    this.#pastPosts = shelves.named('past-posts');
    this.#departed = shelves.named('departed');
    for (const unit of this.#unitShelf.load()) this.#enter(unit, this.#thread(unit.thread, Infinity));
    this.settle(0);
  }

  get size(): number {
    return this.#units.size;
  }

  unit(message: string): Unit | undefined {
    return this.#units.get(message);
  }

  /** Looks at every message. */
  tonesAfter(start: number): Tones {
    const tones = { count: 0, positive: 0, negative: 0 };
    for (const { time, sentiment } of this.#units.values()) {
      if (time <= start) continue;
      tones.count++;
      if (sentiment !== 'neutral') tones[sentiment]++;
    }
    return tones;
  }

  get oldest(): Unit | undefined {
    for (; this.#stale > 0 && !this.#holds(this.#byAge.first!); this.#stale--) this.#byAge.dropFirst();
    return this.#byAge.first;
  }

  apply(change: Change, now: number): void {
    const { message, version } = change;
    const earlier = this.#units.get(message);
    const departed = earlier ? undefined : this.#departed.get(message);
    if (earlier ? earlier.version >= version : departed && departed.until > now && departed.version >= version) return;

    if (earlier) this.#leave(earlier);
    const unit = change.kind === 'digest' && change.time > now - WINDOW_MS ? this.#unitOf(change, earlier, now) : null;
    if (earlier && (unit?.headline !== earlier.headline || unit.thread !== earlier.thread))
      this.#changeOf(this.threads.get(earlier.thread)!).retracted.push(message);
    if (unit) {
      const thread = this.#thread(unit.thread, now);
      this.#enter(unit, thread);
      this.#unitShelf.insert(message, unit);
      if (unit.thread !== earlier?.thread) this.#changeOf(thread).added.push(unit);
      if (thread.key === message && thread.pastPost) this.#remember(message, null, now);
      return;
    }
    if (earlier || change.kind === 'withdrawal' || change.revised) this.#keepOut(change, now);
    if (change.kind === 'withdrawal') this.#remember(message, null, now);
    else if (change.thread === message) this.#remember(message, subjectOf(change), now);
  }

  /** Gives the messages that it took out. */
  expire(now: number): Unit[] {
    const expired: Unit[] = [];
    for (let unit = this.oldest; unit && unit.time <= now - WINDOW_MS; unit = this.oldest) {
      this.retire(unit, now);
      expired.push(unit);
    }
    return expired;
  }

  /** Takes a message out for its age. */
  retire(unit: Unit, now: number): void {
    this.#leave(unit);
    if (unit.revised) this.#keepOut(unit, now);
    const answered = this.threads.get(unit.thread)!.units.length > 1;
    const crowdedOut = unit.time > now - WINDOW_MS;
    if (unit.thread === unit.message && (answered || !crowdedOut)) this.#remember(unit.thread, subjectOf(unit), now);
  }

  /** Brings the threads that changed and the matrix up to date, and tells what changed. A thread with no units is gone. */
  settle(now: number): Map<Thread, ThreadChange> {
    const changes = this.#changes;
    this.#changes = new Map();
    for (const [thread, change] of changes) {
      if (change.thinned) thread.units = thread.units.filter((unit) => this.#holds(unit));
      thread.units.sort(byAge);
      const subject = this.#subjectOf(thread);
      change.subjectChanged = !sameNumbers(subject.terms, thread.subject.terms);
      if (change.subjectChanged) {
        this.coWords.count(thread.subject.terms, -1);
        this.coWords.count(subject.terms, 1);
      }
      thread.subject = subject;
      if (thread.units.length > 0) continue;
      this.threads.delete(thread.key);
      if (thread.pastPost) this.#remember(thread.key, thread.pastPost, now);
    }
    if (this.#stale > this.size + 1000) this.#requeue();
    return changes;
  }

  /** Notes the version at which a message left, or an earlier one that comes late would bring it back. */
  #keepOut({ message, version }: Unit | Change, now: number): void {
    const until = now + WINDOW_MS;
    this.#departed.set(message, { version, until }, until);
  }

  #subjectOf({ key, units, pastPost }: Thread): Subject {
    if (units.length === 0) return noSubject;
    const post = this.#units.get(key);
    const replies = units.values().filter((unit) => unit !== post && unit.terms.length > 0);
    return threadSubject(post?.thread === key ? post : pastPost, replies.take(REPLIES_READ).toArray());
  }

  #unitOf(digest: Digest, earlier: Unit | undefined, now: number): Unit {
    const { message, sketch } = digest;
    // A comment may name only the reply that it answers.
    const thread = (digest.thread !== message && this.#units.get(digest.thread)?.thread) || digest.thread;
    const copies = earlier && sameNumbers(earlier.sketch, sketch) ? earlier.copies : this.#copies.of(sketch);
    // Spelt out, since an object that is spread together is larger, and slow to store.
    return {
      version: digest.version,
      revised: digest.revised,
      author: digest.author,
      headline: digest.headline,
      terms: digest.terms,
      strengths: digest.strengths,
      keywords: digest.keywords,
      category: digest.category,
      sentiment: digest.sentiment,
      matched: digest.matched,
      weight: digest.weight,
      influence: digest.influence,
      time: Math.min(digest.time, now),
      message,
      sketch,
      thread,
      copies,
      isReply: thread !== message,
    };
  }

  #thread(key: string, now: number): Thread {
    return this.threads.getOrInsertComputed(key, () => {
      const past = this.#pastPosts.get(key);
      const pastPost = past && (past.until === null || past.until > now) ? past.post : null;
      if (pastPost) this.#pastPosts.set(key, { post: pastPost, until: null });
      return { key, units: [], subject: noSubject, pastPost };
    });
  }

  #remember(key: string, post: Subject | null, now: number): void {
    const thread = this.threads.get(key);
    if (thread) {
      if (thread.pastPost && !post) this.#changeOf(thread).retracted.push(key);
      thread.pastPost = post;
      this.#changeOf(thread);
    }
    const until = thread ? null : now + MEMORY_MS;
    if (post) this.#pastPosts.set(key, { post, until }, until ?? undefined);
    else this.#pastPosts.delete(key);
  }

  #enter(unit: Unit, thread: Thread): void {
    this.#units.set(unit.message, unit);
    this.#byAge.add(unit);
    thread.units.push(unit);
    this.#count(unit, 1);
  }

  #leave(unit: Unit): void {
    this.#units.delete(unit.message);
    this.#stale++;
    this.#unitShelf.delete(unit.message);
    this.#count(unit, -1);
  }

  #count(unit: Unit, change: 1 | -1): void {
    this.tones[unit.sentiment] += change;
    this.#copies.count(unit.sketch, change);
    this.#changeOf(this.threads.get(unit.thread)!).thinned ||= change < 0;
  }

  #holds(unit: Unit): boolean {
    return this.#units.get(unit.message) === unit;
  }

  #changeOf(thread: Thread): ThreadChange {
    return this.#changes.getOrInsertComputed(thread, () => ({
      added: [],
      retracted: [],
      subjectChanged: false,
      thinned: false,
    }));
  }

  #requeue(): void {
    this.#byAge = new Queue(byAge);
    this.#stale = 0;
    for (const unit of this.#units.values()) this.#byAge.add(unit);
  }
}
