export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

function scoresOf(precision: number, recall: number): Scores {
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1) };
}

/** Exact matches among the first five of each row, summed over all rows. */
export function keywordScores(found: string[][], wanted: string[][]): Scores {
  const given = found.map((keywords) => keywords.slice(0, 5));
  const right = given.flatMap((five, row) => five.filter((keyword) => wanted[row]!.includes(keyword)));
  return scoresOf(right.length / given.flat().length, right.length / wanted.flat().length);
}

/** B-cubed over the messages that have an event. One in no cluster stands alone, and unrelated ones cost precision. */
export function bCubed(clusters: string[][], eventOf: Map<string, string | null>): Scores {
  const related = [...eventOf.keys()].filter((id) => eventOf.get(id) !== null);
  const sizes = Map.groupBy(related, (id) => eventOf.get(id));
  const clustered = new Set(clusters.flat());
  let precision = 0;
  let recall = 0;
  for (const cluster of [...clusters, ...related.filter((id) => !clustered.has(id)).map((id) => [id])]) {
    for (const [event, { length }] of Map.groupBy(cluster, (id) => eventOf.get(id))) {
      if (event === null) continue;
      precision += length ** 2 / cluster.length;
      recall += length ** 2 / sizes.get(event)!.length;
    }
  }
  return scoresOf(precision / related.length, recall / related.length);
}

/** How many of these clusters are at least 70% one event that no earlier one has shown. */
export function distinctStories(clusters: string[][], eventOf: Map<string, string | null>): number {
  const shown = clusters.flatMap((cluster) =>
    [...Map.groupBy(cluster, (id) => eventOf.get(id))]
      .filter(([event, { length }]) => event !== null && length >= 0.7 * cluster.length)
      .map(([event]) => event),
  );
  return new Set(shown).size;
}
