import type { Model } from '../../processors/classifier/model.ts';
import { BUCKETS, bucketsOf, LOGITS } from '../../processors/classifier/ngrams.ts';
import { Mistake } from '../../processors/mistake.ts';
import { sentiments } from '../../topics/message-fields.ts';
import { type Example, type Lesson, lessonsOf } from './example.ts';
import { exportNetwork } from './export-network.ts';
import { fitNetwork } from './fit-network.ts';
import { fitSeparator } from './fit-ngrams.ts';
import { addWeights, HEADS, MARGIN_TO_LOGIT } from './heads.ts';
import { type Network, newNetwork, variablesOf } from './network.ts';
import { type Random, seeded } from './random.ts';
import { tf } from './tensorflow.ts';

export interface TrainingOptions {
  seed?: number;
  epochs?: number;
  /** Hears, after each batch, the share of the training that is done. */
  onProgress?: (done: number) => void;
}

function requireEveryLabel(lessons: readonly Lesson[]): void {
  const met = new Set(lessons.flatMap(({ verdict, sentiment }) => [verdict, sentiment]));
  const missing = (['GOOD', 'BAD', ...sentiments] as const).filter((label) => !met.has(label));
  if (missing.length > 0)
    throw new Mistake(
      'missing_labels',
      `No example is labelled ${missing.join(' or ')}. Training from scratch needs every label.`,
    );
}

function fitNgrams(lessons: readonly Lesson[], random: Random): { ngrams: Int8Array; biases: number[] } {
  const hashed = lessons.map((lesson) => ({ lesson, buckets: bucketsOf(lesson.excerpt) }));
  const ngrams = new Int8Array(BUCKETS * LOGITS);
  const biases = HEADS.map(({ answer, costs, floor, shift }, logit) => {
    const cases = hashed.flatMap(({ lesson, buckets }) => {
      const yes = answer(lesson);
      return yes === undefined ? [] : { buckets, yes, cost: lesson.weight * (yes ? costs.yes : costs.no) };
    });
    const { weights, bias } = fitSeparator(cases, { floor, biased: true }, random);
    addWeights(ngrams, logit, weights);
    return bias * MARGIN_TO_LOGIT + shift;
  });
  return { ngrams, biases };
}

/** Folds the blend into the last layer, so that serving only adds the two parts. */
function blend({ heads, headBias }: Network, biases: number[]): void {
  const shares = HEADS.map(({ network }) => network);
  tf.tidy(() => {
    heads.assign(tf.mul(heads, shares));
    headBias.assign(tf.add(tf.mul(headBias, shares), biases));
  });
}

/**
 * Trains a model from nothing. The same examples and seed give the same bytes.
 * The two parts learn apart: each then makes its own mistakes, and their sum makes fewer.
 */
export function trainModel(examples: readonly Example[], options: TrainingOptions = {}): Model {
  const { seed = 1, epochs = 5, onProgress } = options;
  const lessons = lessonsOf(examples);
  requireEveryLabel(lessons);

  const random = seeded(seed);
  const network = newNetwork(
    lessons.map(({ excerpt }) => excerpt),
    random,
  );
  for (const done of fitNetwork(network, lessons, epochs, random)) onProgress?.(done);
  const { ngrams, biases } = fitNgrams(lessons, random);
  blend(network, biases);
  const onnx = exportNetwork(network);
  tf.dispose(variablesOf(network));
  return { onnx, ngrams };
}
