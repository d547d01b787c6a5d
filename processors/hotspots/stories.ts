import { hash } from 'node:crypto';
import type { Curation } from '../../topics/digests.ts';
import type { Footprint } from '../../topics/footprints.ts';
import { hotspots, memberships, type RankedHotspot } from '../../topics/hotspots.ts';
import type { Output } from '../../topics/topic.ts';
import { barToJoin, loneWordFor } from './bars.ts';
import { type Cluster, clusterThreads, makeStory } from './clusters.ts';
import { distinctnessIn, themeOf } from './distinctness.ts';
import { Faded } from './faded.ts';
import type { Spark } from './heat.ts';
import { ancestorsOf } from './lineage.ts';
import { amended, amendedRecord, inherited } from './marks.ts';
import { unnamed } from './naming.ts';
import { compare } from './order.ts';
import { rankedOf } from './ranking.ts';
import type { Shelf, Shelves } from './shelf.ts';
import { Story, type StoryState } from './story.ts';
import { emptyTally, termsOf } from './tally.ts';
import { ageTotals, fold, moveTotals, unfold } from './totals.ts';
import { ProfileIndex, vectorOf } from './vectors.ts';
import { type Thread, type ThreadChange, type Unit, WINDOW_MS, type Window } from './window.ts';

/** The most hotspots merged by hand whose new messages one follows. */
const MOST_JOINED = 16;

/** One monitor's hotspots, and which threads are in each. */
export class Stories {
  readonly #monitor: string;
  readonly #window: Window;
  readonly #followHeat: () => number;
  readonly #faded: Faded;
  readonly #all = new Set<Story>();
  readonly #ofThread = new Map<Thread, Story>();
  readonly #shelf: Shelf<StoryState>;
  readonly #places: Shelf<[thread: string, hotspot: string]>;
  readonly #themeShelf: Shelf<number | null>;
  #theme: number | null;
  #index: { stories: Story[]; profiles: ProfileIndex } | undefined;

  // What there is to report.
  readonly #touched = new Set<Story>();
  /** Those that have a record due whatever their figures do, living or faded. */
  readonly #amended = new Set<Story>();
  readonly #lostWords = new Set<Story>();
  readonly #mergedInto = new Map<Story, string>();
  readonly #moves = new Map<string, Story | undefined>();

  constructor(monitor: string, window: Window, shelves: Shelves, followHeat: () => number) {
    this.#monitor = monitor;
    this.#window = window;
    this.#followHeat = followHeat;
    this.#faded = new Faded(shelves.named('faded'));
    this.#shelf = shelves.named('hotspots');
    this.#places = shelves.named('places');
    this.#themeShelf = shelves.named('theme');
    this.#theme = this.#themeShelf.get('theme') ?? null;
    const byId = new Map(this.#shelf.load().map((state) => [state.id, new Story(state)]));
    for (const [key, id] of this.#places.load()) {
      const [thread, story] = [window.threads.get(key)!, byId.get(id)!];
      story.threads.add(thread);
      this.#ofThread.set(thread, story);
    }
    for (const story of byId.values()) {
      story.recount();
      this.#all.add(story);
    }
  }

  /** Between reclusterings, a reply follows its thread and a new thread joins the hotspot that it resembles. */
  follow(changes: Map<Thread, ThreadChange>): void {
    // Departures come first, since a message may have moved from one thread to another.
    for (const [thread, { retracted }] of changes) {
      const story = this.#ofThread.get(thread);
      if (!story) continue;
      this.#touched.add(story);
      for (const message of retracted) {
        if (this.#window.unit(message)?.thread !== thread.key) this.#moves.set(message, undefined);
      }
    }
    for (const [thread, { added, subjectChanged }] of changes) {
      const story = this.#ofThread.get(thread);
      if (thread.subject.terms.length === 0) this.#place(thread, undefined);
      else if (story) this.#admit(story, added);
      else if (subjectChanged) this.#place(thread, this.#resembling(thread));
    }
  }

  /** A name may come from a message that left the window days ago, so every hotspot is asked. */
  unsay(messages: ReadonlySet<string>): void {
    if (messages.size === 0) return;
    for (const story of this.#all.union(this.#faded.stories)) {
      if (!story.unsay(messages)) continue;
      this.#amended.add(story);
      this.#lostWords.add(story);
    }
  }

  /** Gives the new record of a hotspot that it has forgotten. */
  curate(curation: Curation, now: number): Output | undefined {
    const story = this.#withId(curation.hotspot);
    if (!story) return curation.ended ? hotspots.put(amendedRecord(curation.ended, curation, now)) : undefined;
    story.state.marks = amended(story.marks, curation);
    this.#amended.add(story);
    const into = curation.mergeInto === null ? undefined : this.#withId(curation.mergeInto);
    if (!into || into === story || !this.#all.has(story) || !this.#all.has(into)) return undefined;
    into.state.joined = [...(into.state.joined ?? []), ...story.cores].slice(-MOST_JOINED);
    this.#merge(story, into);
    return undefined;
  }

  recluster(now: number): void {
    const threads = [...this.#window.threads.values()].filter(({ subject }) => subject.terms.length > 0);
    threads.sort((a, b) => compare(a.key, b.key));
    const { coWords } = this.#window;
    this.#themeShelf.set('theme', (this.#theme = themeOf(coWords, this.#theme)));
    const clusters = clusterThreads(threads, coWords, this.#theme, (thread) => this.idOf(thread));
    const ancestors = ancestorsOf(clusters, (thread) => this.#ofThread.get(thread), now);
    const homes = new Map<Thread, Story>();
    const found = new Set<Story>();
    clusters.forEach((cluster, at) => {
      const threads = cluster.threads.filter((thread) => !this.#isSettled(thread));
      if (ancestors[at]!.length === 0 && threads.length < cluster.threads.length && !makeStory(threads)) return;
      const [story = this.#faded.revive(cluster.profile) ?? this.#found(cluster, now), ...merged] = ancestors[at]!;
      this.#all.add(story);
      for (const other of merged) this.#merge(other, story);
      story.carryOn(cluster, now);
      this.#shelf.set(story.state.id, story.state);
      found.add(story);
      for (const thread of threads) homes.set(thread, story);
    });
    // The last threads of a cold story fade with it. A hot one that is not found again was an accident, and dissolves,
    // unless a user has marked it.
    const moving = threads.filter((thread) => {
      const current = this.#ofThread.get(thread);
      if (homes.has(thread)) return homes.get(thread) !== current;
      return current && !this.#isSettled(thread) && (found.has(current) || !(current.isCold(now) || current.isMarked));
    });
    for (const [story, leaving] of Map.groupBy(moving, (thread) => this.#ofThread.get(thread)))
      story?.part(leaving, now);
    for (const thread of moving) this.#place(thread, homes.get(thread));
    this.#index = undefined;
  }

  /** Keeps the count and heat of messages that the window has no room for. */
  spill(units: Unit[]): void {
    for (const [story, sparks] of this.#sparksOf(units))
      for (const spark of sparks) fold(story.state.overflow, spark, WINDOW_MS);
  }

  /** Keeps the count and heat of messages that have aged out of the window, for a week. */
  age(expired: Unit[], now: number): void {
    for (const [story, sparks] of this.#sparksOf(expired)) ageTotals(story.state, sparks, now);
    this.#faded.expire(now);
  }

  /** Takes deleted messages, by key, out of their hotspots' totals. */
  discount(deleted: [message: string, Footprint][], now: number): void {
    for (const [id, own] of Map.groupBy(deleted, ([, { hotspot }]) => hotspot)) {
      if (id === null) continue;
      for (const [message] of own) this.#moves.set(message, undefined);
      const story = this.#withId(id);
      if (!story) continue;
      for (const [, footprint] of own) unfold(story.state, footprint, now);
      // A living one is recounted as it is reported.
      if (!this.#all.has(story)) story.recount();
      this.#amended.add(story);
    }
  }

  expireOverflow(now: number): void {
    for (const story of this.#all) {
      ageTotals(story.state, [], now);
      this.#touched.add(story);
    }
  }

  /** Brings the hotspots that were touched up to date, and gives the records of what changed. */
  report(now: number, final: boolean, version: number): Output[] {
    const outputs: Output[] = [];
    const endings: Output[] = [];
    const record = (story: Story) => hotspots.put(story.describe(this.#monitor, now, this.#followHeat()));
    for (const story of inIdOrder(this.#amended.difference(this.#all))) {
      this.#faded.save(story);
      outputs.push(record(story));
    }
    for (const story of inIdOrder(this.#touched.union(final ? this.#all : this.#amended.intersection(this.#all)))) {
      const { signature } = story;
      story.update(now, final, this.#lostWords.has(story));
      if (story.count === 0) endings.push(this.#end(story, now));
      else {
        this.#shelf.set(story.state.id, story.state);
        if (final || story.signature !== signature || this.#amended.has(story)) outputs.push(record(story));
      }
    }
    const moves = [...this.#moves]
      .sort(([a], [b]) => compare(a, b))
      .map(([message, story]) =>
        memberships.put({ monitor: this.#monitor, message, hotspot: story?.state.id ?? null, version }),
      );
    for (const pending of [this.#touched, this.#amended, this.#lostWords, this.#mergedInto, this.#moves])
      pending.clear();
    return [...outputs, ...endings, ...moves];
  }

  idOf(thread: Thread): string | undefined {
    return this.#ofThread.get(thread)?.state.id;
  }

  isMuted(thread: Thread): boolean {
    return this.#ofThread.get(thread)?.isMuted ?? false;
  }

  ranked(span: number, now: number): RankedHotspot[] {
    const stories = span > WINDOW_MS ? this.#all.union(this.#faded.stories) : this.#all;
    const followHeat = this.#followHeat();
    return rankedOf(stories, span, now, followHeat).map((story) =>
      story.describe(this.#monitor, now, followHeat, span),
    );
  }

  endAll(now: number): Output[] {
    return inIdOrder(this.#all).map((story) => this.#end(story, now));
  }

  /**
   * Once its post has left the window, a thread stays in its hotspot: the post could not follow it to another. So does
   * a thread of hotspots that a user merged.
   */
  #isSettled(thread: Thread): boolean {
    const story = this.#ofThread.get(thread);
    return story !== undefined && (thread.pastPost !== null || story.isJoined);
  }

  /** Living or faded, or the one that took it in at this tick. */
  #withId(id: string): Story | undefined {
    const story = [...this.#all, ...this.#faded.stories].find(({ state }) => state.id === id);
    const heir = story && this.#mergedInto.get(story);
    return heir ? this.#withId(heir) : story;
  }

  #sparksOf(units: Unit[]): [Story, Spark[]][] {
    const storyOf = (unit: Unit) => this.#ofThread.get(this.#window.threads.get(unit.thread)!);
    return [...Map.groupBy(units, storyOf)].flatMap(([story, own]) =>
      story ? [[story, story.sparksAmong(new Set(own))]] : [],
    );
  }

  #resembling(thread: Thread): Story | undefined {
    if (this.#all.size === 0) return undefined;
    if (!this.#index) {
      const stories = inIdOrder(this.#all);
      this.#index = { stories, profiles: new ProfileIndex(stories.map(({ state }) => state.profile)) };
    }
    const { stories, profiles } = this.#index;
    const vector = vectorOf(thread.subject, distinctnessIn(this.#window.coWords, this.#theme));
    const match = profiles.match(vector, loneWordFor(thread), (at) =>
      barToJoin(thread, stories[at]!.threads.size || 1),
    );
    return match && stories[match.profile];
  }

  #found({ threads, profile }: Cluster, now: number): Story {
    const id = hash('sha256', `${this.#monitor}\n${now}\n${threads[0]!.key}`).slice(0, 16);
    return new Story({
      id,
      name: unnamed,
      category: null,
      gained: 0,
      profile,
      core: profile,
      mainThread: '',
      peakHeat: 0,
      peakTerms: termsOf(emptyTally(), 0),
      firstSeenAt: now,
      endedAt: null,
      overflow: [],
      past: [],
    });
  }

  #merge(story: Story, into: Story): void {
    const [from, to] = [story.state, into.state];
    if (from.peakHeat > to.peakHeat) [to.peakHeat, to.peakTerms] = [from.peakHeat, from.peakTerms];
    to.firstSeenAt = Math.min(to.firstSeenAt, from.firstSeenAt);
    moveTotals(from, to);
    if (story.isMarked) to.marks = inherited(into.marks, story.marks);
    this.#touched.add(story).add(into);
    // The alias speaks for its messages, so they need no records of their own.
    for (const thread of story.threads) {
      this.#place(thread, into, []);
      to.gained += thread.units.length;
    }
    this.#mergedInto.set(story, to.id);
  }

  #end(story: Story, now: number): Output {
    this.#all.delete(story);
    this.#shelf.delete(story.state.id);
    this.#index = undefined;
    story.state.endedAt = now;
    this.#faded.add(story, now, this.#followHeat());
    const mergedInto = this.#mergedInto.get(story) ?? null;
    return hotspots.put({ ...story.describe(this.#monitor, now, this.#followHeat()), mergedInto });
  }

  #place(thread: Thread, story: Story | undefined, announced = thread.units): void {
    const before = this.#ofThread.get(thread);
    if (story === before) return;
    if (before) {
      before.threads.delete(thread);
      this.#touched.add(before);
    }
    if (story) {
      story.threads.add(thread);
      this.#ofThread.set(thread, story);
      this.#places.set(thread.key, [thread.key, story.state.id]);
    } else {
      this.#ofThread.delete(thread);
      this.#places.delete(thread.key);
    }
    this.#admit(story, announced);
  }

  #admit(story: Story | undefined, units: Unit[]): void {
    for (const { message } of units) this.#moves.set(message, story);
    if (!story) return;
    story.state.gained += units.length;
    this.#touched.add(story);
  }
}

function inIdOrder(stories: Set<Story>): Story[] {
  return [...stories].sort((a, b) => compare(a.state.id, b.state.id));
}
