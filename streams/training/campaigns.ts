import { excerptOf } from '../../processors/classifier/excerpt.ts';
import type { Example } from './example.ts';

const SHINGLE = 4;
/** Texts that share half their shingles meet in a band nine times in ten, and those that share a tenth, once in sixty. */
const BANDS = 16;
const HASHES_IN_BAND = 3;

function shinglesOf(text: string): number[] {
  const letters = excerptOf(text).replace(/\[[^\]]{1,8}\]|\P{L}/gu, '');
  return Array.from({ length: Math.max(1, letters.length - SHINGLE + 1) }, (_, start) => {
    let hash = 1;
    for (let at = start; at < start + SHINGLE; at++) hash = mix(hash ^ letters.charCodeAt(at));
    return hash;
  });
}

function mix(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
}

/** MinHash: one key for each band. */
function bandsOf(text: string): number[] {
  const shingles = shinglesOf(text);
  return Array.from({ length: BANDS }, (_, band) => {
    let key = 0;
    for (let row = 0; row < HASHES_IN_BAND; row++) {
      const salt = mix(band * HASHES_IN_BAND + row + 1);
      const least = shingles.reduce((least, shingle) => Math.min(least, mix(shingle ^ salt)), Infinity);
      key = (key * 8191 + (least >>> 0)) % 2 ** 40;
    }
    return key;
  });
}

/** Groups near-copies, and the near-copies of those in turn. A text like no other is a campaign of one. */
function campaignsOf<T extends { text: string }>(items: readonly T[]): T[][] {
  const parents = items.map((_, at) => at);
  const rootOf = (item: number): number => {
    let at = item;
    while (parents[at] !== at) at = parents[at] = parents[parents[at] as number] as number;
    return at;
  };
  const firstInBand = new Map<number, number>();
  for (const [at, { text }] of items.entries())
    for (const band of bandsOf(text)) parents[rootOf(at)] = rootOf(firstInBand.getOrInsert(band, at));
  return [...Map.groupBy(items, (_, at) => rootOf(at)).values()];
}

export interface Split<T> {
  taught: T[];
  heldOut: T[];
}

/** Holds out every fourth group, whole. */
export function holdOut<T>(groups: readonly T[][]): Split<T> {
  return {
    taught: groups.filter((_, at) => at % 4 !== 1).flat(),
    heldOut: groups.filter((_, at) => at % 4 === 1).flat(),
  };
}

/** Holds out a quarter of each label's campaigns, in whatever order the labels come. */
export function splitByCampaign(examples: readonly Example[]): Split<Example> {
  const byLabel = Map.groupBy(campaignsOf(examples), ([first]) => `${first?.verdict} ${first?.sentiment}`);
  return holdOut([...byLabel.values()].flat());
}
