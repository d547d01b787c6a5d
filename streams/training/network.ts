import { LOGITS } from '../../processors/classifier/ngrams.ts';
import type { Random } from './random.ts';
import { CANDIDATE, FORGET, GATE_WIDTH, largestStates, UNITS } from './recurrence.ts';
import { tf } from './tensorflow.ts';

export const EMBEDDING = 32;
/** A character met fewer times than this has no embedding of its own. */
const FEWEST_SIGHTINGS = 4;

export interface Direction {
  /** A row for each dimension of the embedding, then the bias. */
  input: tf.Variable<tf.Rank.R2>;
  recurrent: tf.Variable<tf.Rank.R2>;
}

/** Characters are embedded, read in both directions, and the largest state of each unit feeds both heads. */
export interface Network {
  /** The embedding row of each UTF-16 unit. Row 0 is for those too rare to learn. */
  rows: Int32Array;
  embedding: tf.Variable<tf.Rank.R2>;
  directions: [forward: Direction, backward: Direction];
  heads: tf.Variable<tf.Rank.R2>;
  headBias: tf.Variable<tf.Rank.R1>;
}

function uniform(shape: [number, number], limit: number, random: Random): tf.Tensor2D {
  return tf.rand(shape, () => (2 * random() - 1) * limit);
}

function newDirection(random: Random): Direction {
  const remembering = tf.tensor2d(new Float32Array(GATE_WIDTH).fill(1, FORGET, CANDIDATE), [1, GATE_WIDTH]);
  return {
    input: tf.variable(tf.concat([uniform([EMBEDDING, GATE_WIDTH], 0.2, random), remembering])),
    recurrent: tf.variable(uniform([UNITS, GATE_WIDTH], 0.15, random)),
  };
}

export function newNetwork(excerpts: readonly string[], random: Random): Network {
  const sightings = new Int32Array(0x10000);
  for (const excerpt of excerpts) for (let at = 0; at < excerpt.length; at++) sightings[excerpt.charCodeAt(at)]! += 1;
  let known = 0;
  const rows = sightings.map((count) => (count >= FEWEST_SIGHTINGS ? ++known : 0));
  const variables = tf.tidy(() => ({
    embedding: tf.variable(uniform([known + 1, EMBEDDING], 0.1, random)),
    directions: [{ ...newDirection(random) }, { ...newDirection(random) }] satisfies Network['directions'],
    heads: tf.variable(uniform([2 * UNITS, LOGITS], 0.2, random)),
    headBias: tf.variable(tf.zeros<tf.Rank.R1>([LOGITS])),
  }));
  return { rows, ...variables };
}

export function variablesOf({ embedding, directions, heads, headBias }: Network): tf.Variable[] {
  return [embedding, ...directions.flatMap(({ input, recurrent }) => [input, recurrent]), heads, headBias];
}

/** A row of logits for each text. The texts are of one length, so nothing needs masking. */
export function logitsOf(
  network: Network,
  texts: readonly string[],
  dropout = (values: tf.Tensor) => values,
): tf.Tensor {
  const lanes = texts.length;
  const ids = new Int32Array(lanes * (texts[0]?.length ?? 0));
  for (const [lane, text] of texts.entries())
    for (let step = 0; step < text.length; step++) ids[step * lanes + lane] = network.rows[text.charCodeAt(step)]!;
  const embedded = dropout(tf.gather(network.embedding, tf.tensor1d(ids, 'int32')));
  // A column of ones lets the product add the bias: a broadcast and its gradient would cost more than the product.
  const inputs = tf.concat([embedded, tf.ones([ids.length, 1])], 1);
  const pooled = network.directions.map(({ input, recurrent }, at) =>
    largestStates(tf.reshape(tf.matMul(inputs, input), [-1, lanes, GATE_WIDTH]), recurrent, at === 1),
  );
  return tf.add(tf.matMul(dropout(tf.concat(pooled, 1)), network.heads), network.headBias);
}
