import type { CoWords } from './co-words.ts';
import { P } from './tune.ts';
import { ProfileIndex, profileOf, type Vector, vectorOf } from './vectors.ts';
import type { Thread } from './window.ts';
import { groupWords } from './word-groups.ts';

export interface Cluster {
  readonly threads: Thread[];
  readonly profile: Vector;
}

interface Member {
  readonly thread: Thread;
  readonly vector: Vector;
  /** The hotspot that it has been in so far. */
  readonly hotspot: string | undefined;
}

interface Fragment {
  readonly members: Member[];
  readonly profile: Vector;
  /** The hotspot that most of its members have been in. */
  readonly hotspot: string | undefined;
}

const MERGE_ROUNDS = 8;
export const JOIN = P.join;

/** Finds the window's stories. `threads` must come in an order that does not depend on the run. */
export function clusterThreads(
  threads: Thread[],
  coWords: CoWords,
  hotspotOf: (thread: Thread) => string | undefined,
): Cluster[] {
  const members = threads.map((thread) => ({
    thread,
    vector: vectorOf(thread.subject, coWords),
    hotspot: hotspotOf(thread),
  }));
  let fragments = seed(members, groupWords(coWords));
  for (let round = 0; round < P.rounds; round++) fragments = reassign(members, merge(fragments));
  return merge(fragments)
    .filter(isStory)
    .map(({ members, profile }) => ({ threads: members.map(({ thread }) => thread), profile }));
}

function fragmentOf(members: Member[]): Fragment {
  const [hotspot, most] = [...Map.groupBy(members, (member) => member.hotspot)].reduce((a, b) =>
    b[1].length > a[1].length ? b : a,
  );
  return {
    members,
    profile: profileOf(members.map(({ vector }) => vector)),
    hotspot: 2 * most.length >= members.length ? hotspot : undefined,
  };
}

function fragmentsBy(members: Member[], keyOf: (member: Member) => unknown): Fragment[] {
  const groups = Map.groupBy(members, keyOf);
  groups.delete(undefined);
  return [...groups.values()]
    .filter((group) => group.length > 1 || group[0]!.hotspot || group[0]!.thread.units.length >= P.min)
    .map(fragmentOf);
}

/** Each thread goes to the group of words that holds most of its weight, if it has two of them. */
function seed(members: Member[], groups: Map<number, number>): Fragment[] {
  return fragmentsBy(members, ({ thread, vector: { terms, weights }, hotspot }) => {
    const shares = new Map<number, { weight: number; words: number }>();
    let best: number | undefined;
    let most = P.seed ** 2;
    terms.forEach((term, at) => {
      const group = groups.get(term);
      if (group === undefined) return;
      const share = shares.getOrInsert(group, { weight: 0, words: 0 });
      share.weight += weights[at]! ** 2;
      if (++share.words > 1 && share.weight > most) [best, most] = [group, share.weight];
    });
    return best ?? hotspot ?? (thread.units.length >= P.min ? thread : undefined);
  });
}

/** Joins each fragment to the one most like it, until no two are alike. Parts of one hotspot need to be less alike. */
function merge(start: Fragment[]): Fragment[] {
  let fragments = start;
  for (let round = 0; round < MERGE_ROUNDS; round++) {
    const index = new ProfileIndex(fragments.map(({ profile }) => profile));
    const offers = fragments.flatMap(({ profile, hotspot, members }, from) => {
      const match = index.match(
        profile,
        (to) => {
          const other = fragments[to]!;
          if (to === from || other.members.length < members.length) return Infinity;
          return (hotspot && hotspot === other.hotspot ? P.keep : P.merge) * (1 - P.small / Math.sqrt(members.length));
        },
        P.cap,
      );
      return match ? [{ from, to: match.profile, fit: match.fit }] : [];
    });
    if (offers.length === 0) break;
    // A fragment either moves or takes others in, so that a chain of likenesses can't join two unlike ends.
    const parts = fragments.map((fragment) => [fragment]);
    for (const { from, to } of offers.sort((a, b) => b.fit - a.fit)) {
      if (parts[from]!.length === 1 && parts[to]!.length > 0) parts[to]!.push(parts[from]!.pop()!);
    }
    fragments = parts.flatMap((all) => (all.length > 1 ? fragmentOf(all.flatMap(({ members }) => members)) : all));
  }
  return fragments;
}

/** Each thread goes to the fragment most like it. Chatter is like none. */
function reassign(members: Member[], fragments: Fragment[]): Fragment[] {
  const index = new ProfileIndex(fragments.map(({ profile }) => profile));
  return fragmentsBy(members, ({ thread, vector, hotspot }) => {
    const match = index.match(
      vector,
      (at) =>
        JOIN *
        (1 + P.js / Math.sqrt(fragments[at]!.members.length)) *
        (hotspot && hotspot === fragments[at]!.hotspot ? P.stick : 1),
    );
    return match?.profile ?? (thread.units.length >= P.min ? thread : undefined);
  });
}

function isStory({ members, hotspot }: Fragment): boolean {
  return (
    hotspot !== undefined ||
    members.length >= 3 ||
    members.reduce((sum, { thread }) => sum + thread.units.length, 0) >= P.min
  );
}
