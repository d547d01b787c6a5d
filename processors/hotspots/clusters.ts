import { barToJoin, barToMerge, isDiscussion, LEAST_MESSAGES, loneWordAmong, loneWordFor } from './bars.ts';
import type { CoWords } from './co-words.ts';
import { distinctnessIn } from './distinctness.ts';
import { Fragment, type Member } from './fragment.ts';
import { ProfileIndex, type Vector, vectorOf } from './vectors.ts';
import { messagesIn, type Thread } from './window.ts';
import { groupWords } from './word-groups.ts';

export interface Cluster {
  readonly threads: Thread[];
  readonly profile: Vector;
}

/** A story has this many threads, or as many messages as a discussion. */
const LEAST_THREADS = 3;

/** The part of a thread's squared length that a group of words must hold to claim it. */
const TO_SEED = 0.09;

const PASSES = 2;
const MERGE_ROUNDS = 5;

/** Finds the window's stories. `threads` must come in an order that does not depend on the run. */
export function clusterThreads(
  threads: Thread[],
  coWords: CoWords,
  theme: number | null,
  hotspotOf: (thread: Thread) => string | undefined,
): Cluster[] {
  const distinctness = distinctnessIn(coWords, theme);
  const members = threads.map((thread) => ({
    thread,
    vector: vectorOf(thread.subject, distinctness),
    mass: Math.sqrt(thread.units.length),
    hotspot: hotspotOf(thread),
    home: undefined,
  }));
  let fragments = merge(seed(members, groupWords(coWords, theme)));
  for (let pass = 0; pass < PASSES; pass++) {
    const next = reassign(members, fragments);
    if (!next) break;
    fragments = merge(next);
  }
  return fragments
    .filter(isStory)
    .map(({ members, profile }) => ({ threads: members.map(({ thread }) => thread), profile }));
}

/** Whether these are enough for a new hotspot. */
export function makeStory(threads: Thread[]): boolean {
  return threads.length >= LEAST_THREADS || messagesIn(threads) >= LEAST_MESSAGES;
}

function isStory({ members, hotspot }: Fragment): boolean {
  return hotspot !== undefined || makeStory(members.map(({ thread }) => thread));
}

/** Members with the same key make a fragment, and those with none are left out. One that is as it was is used again. */
function regroup(members: Member[], keyOf: (member: Member) => Fragment | Member | number | undefined): Fragment[] {
  const fragments: Fragment[] = [];
  for (const [key, group] of Map.groupBy(members, keyOf)) {
    if (key === undefined || (group.length === 1 && !isDiscussion(group[0]!.thread))) continue;
    const same =
      key instanceof Fragment && key.members.length === group.length && group.every(({ home }) => home === key);
    fragments.push(same ? key : new Fragment(group));
  }
  return fragments;
}

/** Each thread goes to the group of words that holds most of its weight, if it has two of those words. */
function seed(members: Member[], groups: Map<number, number>): Fragment[] {
  return regroup(members, (member) => {
    if (isDiscussion(member.thread)) return member;
    const { terms, weights } = member.vector;
    const own = terms.map((term) => groups.get(term));
    let best: number | undefined;
    let most = TO_SEED;
    own.forEach((group, first) => {
      if (group === undefined || !own.includes(group, first + 1)) return;
      const held = weights.reduce((sum, weight, at) => (own[at] === group ? sum + weight * weight : sum), 0);
      if (held > most) [best, most] = [group, held];
    });
    return best;
  });
}

/** Joins each fragment to the larger one most like it, until no two are alike. */
function merge(start: Fragment[]): Fragment[] {
  let fragments = start;
  const unmatched = new Set<Fragment>();
  for (let round = 0; round < MERGE_ROUNDS && fragments.length > 1; round++) {
    const index = new ProfileIndex(fragments.map(({ profile }) => profile));
    const offers = fragments.flatMap((fragment, from) => {
      if (unmatched.has(fragment)) return [];
      const match = index.match(fragment.profile, loneWordAmong(fragment), (to) =>
        to === from ? Infinity : barToMerge(fragment, fragments[to]!),
      );
      if (!match) unmatched.add(fragment);
      return match ? [{ from, to: match.profile, fit: match.fit }] : [];
    });
    if (offers.length === 0) break;
    // A fragment either moves or takes others in, so that a chain of likenesses can't join two unlike ends.
    const parts = fragments.map((fragment) => [fragment]);
    for (const { from, to } of offers.sort((a, b) => b.fit - a.fit)) {
      if (parts[from]!.length === 1 && parts[to]!.length > 0) parts[to]!.push(parts[from]!.pop()!);
    }
    fragments = parts.flatMap((all) => (all.length > 1 ? new Fragment(all.flatMap(({ members }) => members)) : all));
  }
  return fragments;
}

/** Each thread goes to the fragment most like it, and chatter is like none. Gives nothing if no thread moves. */
function reassign(members: Member[], fragments: Fragment[]): Fragment[] | undefined {
  const index = new ProfileIndex(fragments.map(({ profile }) => profile));
  for (const member of members) member.home = undefined;
  for (const fragment of fragments) for (const member of fragment.members) member.home = fragment;

  function homeFor(member: Member): Fragment | Member | undefined {
    const { home } = member;
    const barOf = ({ members, hotspot }: Fragment, without = 0): number =>
      barToJoin(member.thread, members.length - without, hotspot !== undefined && hotspot === member.hotspot);
    const loneWord = loneWordFor(member.thread);
    const match = index.match(member.vector, loneWord, (at) =>
      fragments[at] === home ? Infinity : barOf(fragments[at]!),
    );
    const alone = home?.members.length === 1;
    if (home && !alone && home.likenessOfOthersTo(member, loneWord) / barOf(home, 1) >= (match?.fit ?? 1)) return home;
    // Two threads that are each alone would only swap places. Merging has had its say on them.
    if (match && !(alone && fragments[match.profile]!.members.length === 1)) return fragments[match.profile];
    return alone ? home : isDiscussion(member.thread) ? member : undefined;
  }

  const next = regroup(members, homeFor);
  const earlier = new Set(fragments);
  return next.length === fragments.length && next.every((fragment) => earlier.has(fragment)) ? undefined : next;
}
