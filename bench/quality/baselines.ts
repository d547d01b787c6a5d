import { Jieba, TfIdf } from '@node-rs/jieba';
import { dict, idf } from '@node-rs/jieba/dict.js';
import type { Post } from './mixes.ts';

const jieba = Jieba.withDict(dict);
const tfIdf = TfIdf.withDict(idf);
const WORDS = 50;

/** Jieba's own keywords, by TF-IDF. */
export function plainKeywords(text: string): string[] {
  return tfIdf.extractKeywords(jieba, text, 5).map(({ keyword }) => keyword);
}

/** Average-link clusters of all posts at once, by the cosine of jieba's TF-IDF. Largest first. */
export function plainClusters(posts: Post[], leastCosine: number): string[][] {
  const cosines = cosinesOf(posts);
  const open = new Map(posts.map(({ id }, at) => [at, [id]]));
  const closed: string[][] = [];
  // Follows nearest neighbours until two are each other's.
  const chain: number[] = [];
  while (open.size > 0) {
    if (chain.length === 0) chain.push(open.keys().next().value!);
    const last = chain.at(-1)!;
    const [row, own, previous] = [cosines[last]!, open.get(last)!, chain.at(-2)];
    let nearest = previous ?? last;
    for (const other of open.keys()) if (row[other]! > row[nearest]!) nearest = other;
    if (row[nearest]! < leastCosine) {
      closed.push(own);
      open.delete(chain.pop()!);
    } else if (nearest === previous) {
      const theirs = open.get(nearest)!;
      open.delete(nearest);
      for (const other of open.keys()) {
        const mean =
          (own.length * row[other]! + theirs.length * cosines[nearest]![other]!) / (own.length + theirs.length);
        if (other !== last) row[other] = cosines[other]![last] = mean;
      }
      own.push(...theirs);
      chain.length -= 2;
    } else chain.push(nearest);
  }
  return closed.sort((a, b) => b.length - a.length);
}

/** With zeros on the diagonal. */
function cosinesOf(posts: Post[]): Float32Array[] {
  const uses = posts.flatMap(({ text }, post) => {
    const words = tfIdf.extractKeywords(jieba, text, WORDS);
    const length = Math.hypot(...words.map(({ weight }) => weight));
    return words.map(({ keyword, weight }) => ({ keyword, post, weight: weight / length }));
  });
  const cosines = posts.map(() => new Float32Array(posts.length));
  for (const same of Map.groupBy(uses, ({ keyword }) => keyword).values()) {
    for (const a of same) for (const b of same) if (a !== b) cosines[a.post]![b.post]! += a.weight * b.weight;
  }
  return cosines;
}
