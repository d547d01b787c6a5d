import { LOGITS } from '../../processors/classifier/ngrams.ts';
import type { Random } from './random.ts';
import { tf } from './tensorflow.ts';

export const EMBEDDING = 32;
export const UNITS = 32;
/** In ONNX's order: input, output, forget, cell. */
const GATES = 4;

export type Direction = Record<'input' | 'recurrent' | 'bias', tf.Variable>;

/** Characters are embedded, read in both directions, and the largest value of each unit feeds both heads. */
export interface Network {
  /** The embedding row of each UTF-16 unit. Row 0 is for those too rare to learn. */
  rows: Int32Array;
  embedding: tf.Variable;
  directions: [forward: Direction, backward: Direction];
  heads: tf.Variable;
  headBias: tf.Variable;
}

function uniform(shape: number[], limit: number, random: Random): tf.Variable {
  return tf.variable(tf.rand(shape, () => (2 * random() - 1) * limit));
}

function newDirection(random: Random): Direction {
  const remembering = Array.from({ length: GATES * UNITS }, (_, at) => (Math.floor(at / UNITS) === 2 ? 1 : 0));
  return {
    input: uniform([EMBEDDING, GATES * UNITS], 0.2, random),
    recurrent: uniform([UNITS, GATES * UNITS], 0.15, random),
    bias: tf.variable(tf.tensor(remembering)),
  };
}

export function newNetwork(excerpts: readonly string[], random: Random): Network {
  const counts = new Int32Array(0x10000);
  for (const excerpt of excerpts)
    for (let at = 0; at < excerpt.length; at++)
      counts[excerpt.charCodeAt(at)] = (counts[excerpt.charCodeAt(at)] ?? 0) + 1;
  let known = 0;
  const rows = counts.map((count) => (count >= 4 ? ++known : 0));
  return {
    rows,
    embedding: uniform([known + 1, EMBEDDING], 0.1, random),
    directions: [newDirection(random), newDirection(random)],
    heads: uniform([2 * UNITS, LOGITS], 0.2, random),
    headBias: tf.variable(tf.zeros([LOGITS])),
  };
}

function read(embedded: tf.Tensor, lanes: number, direction: Direction, backward: boolean): tf.Tensor {
  const projected = tf.fused.matMul({ a: embedded, b: direction.input, bias: direction.bias });
  const steps = tf.unstack(tf.reshape(projected, [-1, lanes, GATES * UNITS]));
  let hidden: tf.Tensor = tf.zeros([lanes, UNITS]);
  let cell = hidden;
  const outputs = (backward ? steps.toReversed() : steps).map((step) => {
    const gates = tf.split(tf.add(step, tf.matMul(hidden, direction.recurrent)), GATES, 1);
    const [input, output, forget, candidate] = gates as [tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor];
    cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    hidden = tf.mul(tf.sigmoid(output), tf.tanh(cell));
    return hidden;
  });
  return tf.relu(tf.max(tf.stack(outputs), 0));
}

/** A row of logits for each text. The texts are of one length, so nothing needs masking. */
export function logitsOf(network: Network, texts: readonly string[]): tf.Tensor {
  const lanes = texts.length;
  const ids = new Int32Array(lanes * (texts[0]?.length ?? 0));
  for (const [lane, text] of texts.entries())
    for (let step = 0; step < text.length; step++) ids[step * lanes + lane] = network.rows[text.charCodeAt(step)] ?? 0;
  const embedded = tf.gather(network.embedding, tf.tensor1d(ids, 'int32'));
  const pooled = network.directions.map((direction, at) => read(embedded, lanes, direction, at === 1));
  return tf.add(tf.matMul(tf.concat(pooled, 1), network.heads), network.headBias);
}
