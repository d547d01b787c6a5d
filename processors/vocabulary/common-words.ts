import type { CommonWord } from '../../topics/vocabulary.ts';

interface Post {
  readonly source: string;
  readonly pieces: string[];
}

const LEAST_POSTS = 50;
/** A word in fewer posts than this keeps the rarity that it has in general Chinese. */
const LEAST_SHARE = 0.4;
const MOST_PER_SOURCE = 30;

/** The words that fill each source, from its posts, oldest first. */
export function commonWordsOf(posts: Post[]): CommonWord[] {
  return [...Map.groupBy(posts, ({ source }) => source)].flatMap(([source, own]) => {
    if (own.length < LEAST_POSTS) return [];
    // A word must be common in every quarter, so that a big story keeps its name.
    const quarters = [0, 1, 2, 3].map((at) =>
      sharesOf(own.slice((at * own.length) >> 2, ((at + 1) * own.length) >> 2)),
    );
    return [...quarters[0]!.keys()]
      .map((word) => ({ source, word, share: Math.min(...quarters.map((shares) => shares.get(word) ?? 0)) }))
      .filter(({ share }) => share >= LEAST_SHARE)
      .sort((a, b) => b.share - a.share || (a.word < b.word ? -1 : 1))
      .slice(0, MOST_PER_SOURCE);
  });
}

/** To the nearest twentieth, so that a steady stream gives the same again. */
function sharesOf(posts: Post[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { pieces } of posts) {
    for (const word of new Set(pieces)) if (word.length > 1) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return new Map(counts.entries().map(([word, count]) => [word, Math.round((20 * count) / posts.length) / 20]));
}
