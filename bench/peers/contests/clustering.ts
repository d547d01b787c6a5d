import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Candidates } from '../../../processors/hotspots/affinity-propagation.ts';
import { CoWords } from '../../../processors/hotspots/co-words.ts';
import { readWords } from '../../../processors/keywords/keywords.ts';
import { agreed, type Contest, OURS, type Result, type Setting, whole } from '../contest.ts';
import { type Command, ourProgram, python } from '../installs.ts';
import { runToEnd } from '../programs.ts';
import { mixedTexts } from '../texts.ts';

const KEYWORDS = 2_000;
const TEXTS_A_KEYWORD = 30;
const UNIT = 'CPU-milliseconds';
const [WHOLE, BY_PARTS] = ['scikit-learn', 'scikit-learn, on each connected part'];

/** The most alike pairs of these texts' words, up to `size` words, weighed and pruned as `groupWords` does. */
function similarities(texts: string[], size: number): Candidates[] {
  const coWords = new CoWords();
  for (const text of texts) coWords.count(readWords({ title: null, text }).terms, 1);
  const pairs: [number, number, number][] = [];
  coWords.forEachPair((a, b, threads) => {
    if (threads > 1) pairs.push([a, b, (threads - 1) / Math.sqrt(coWords.usesOf(a) * coWords.usesOf(b))]);
  });
  pairs.sort((a, b) => b[2] - a[2] || a[0] - b[0] || a[1] - b[1]);

  const places = new Map<number, number>();
  const points: [number, number][][] = [];
  const placeOf = (word: number): number => places.getOrInsertComputed(word, () => points.push([]) - 1);
  for (const [a, b, similarity] of pairs) {
    const newcomers = Number(!places.has(a)) + Number(!places.has(b));
    if (places.size + newcomers > size) continue;
    const [first, second] = [placeOf(a), placeOf(b)];
    points[first]!.push([second, similarity]);
    points[second]!.push([first, similarity]);
    if (places.size === size) break;
  }
  return points.map((candidates) => candidates.slice(0, 8));
}

function pairsTogether(labels: readonly unknown[]): number {
  return Map.groupBy(labels, (label) => label)
    .values()
    .reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
}

export async function clustering({ data, scaled, folder }: Setting): Promise<Contest<number[]>> {
  const size = scaled(KEYWORDS);
  const points = similarities(mixedTexts(data, Math.min(20_000, TEXTS_A_KEYWORD * size)), size);
  const matrix = join(folder(), 'matrix.json');
  writeFileSync(matrix, JSON.stringify(points));
  const affinity = await python('affinity.py');

  const side = (command: Command) => async (): Promise<Result<number[]>> => {
    const { printed } = await runToEnd(command, folder());
    const { milliseconds, labels } = JSON.parse(printed) as { milliseconds: number; labels: number[] };
    return { figures: { [UNIT]: milliseconds }, output: labels };
  };
  const work = `One clustering of ${whole(points.length)} keywords`;
  return {
    sides: {
      [OURS]: side([...ourProgram('clustering', folder()), matrix]),
      [WHOLE]: side([...affinity, matrix, 'whole']),
      [BY_PARTS]: side([...affinity, matrix, 'parts']),
    },
    comparisons: [WHOLE, BY_PARTS].map((peer) => ({ work, unit: UNIT, peer, target: 5, lessIsBetter: true })),
    check(ours, theirs) {
      const inBoth = pairsTogether(ours.map((label, point) => `${label} ${theirs[point]}`));
      const share = (2 * inBoth) / (pairsTogether(ours) + pairsTogether(theirs));
      const counts = `${new Set(theirs).size} clusters to our ${new Set(ours).size}`;
      return `${counts}, and ${agreed(share, 0.75, 'agreement (F1) on which words go together')}`;
    },
  };
}
