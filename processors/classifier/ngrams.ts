const BUCKET_BITS = 19;
export const BUCKETS = 2 ** BUCKET_BITS;
const LONGEST = 3;
const EDGE = '\n';

/** Marks the buckets met in the current excerpt. All zero between calls. */
const met = new Uint8Array(BUCKETS);

/** The distinct hash buckets of an excerpt's character n-grams. */
export function bucketsOf(excerpt: string): number[] {
  const text = EDGE + excerpt + EDGE;
  const buckets: number[] = [];
  for (let start = 0; start < text.length; start++) {
    const end = Math.min(start + LONGEST, text.length);
    for (let at = start, hash = 1; at < end; at++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0x9e3779b1);
      const bucket = hash >>> (32 - BUCKET_BITS);
      if (!met[bucket]) buckets.push(bucket);
      met[bucket] = 1;
    }
  }
  for (const bucket of buckets) met[bucket] = 0;
  return buckets;
}

/** One logit for junk, then one for each sentiment. */
export type Logits = [junk: number, positive: number, neutral: number, negative: number];
export const LOGITS = 4;
/** A stored weight of 1 stands for this much. */
export const WEIGHT_STEP = 1 / 16;

/** The linear term of the logits. `weights` holds a row of logits for each bucket. */
export function ngramLogits(weights: Int8Array, excerpt: string): Logits {
  const buckets = bucketsOf(excerpt);
  const sums: Logits = [0, 0, 0, 0];
  for (const bucket of buckets) {
    const row = bucket * LOGITS;
    sums[0] += weights[row] ?? 0;
    sums[1] += weights[row + 1] ?? 0;
    sums[2] += weights[row + 2] ?? 0;
    sums[3] += weights[row + 3] ?? 0;
  }
  const scale = WEIGHT_STEP / Math.sqrt(buckets.length);
  return [sums[0] * scale, sums[1] * scale, sums[2] * scale, sums[3] * scale];
}
