import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_FILES, type Model } from '../../processors/classifier/classifier.ts';
import { excerptOf } from '../../processors/classifier/excerpt.ts';
import { BUCKETS, bucketsOf, LOGITS, WEIGHT_STEP } from '../../processors/classifier/ngrams.ts';
import { Mistake } from '../../processors/mistake.ts';
import { sentiments } from '../../topics/message-fields.ts';
import type { Example, Lesson } from './example.ts';
import { exportNetwork } from './export-network.ts';
import { fitNetwork } from './fit-network.ts';
import { fitSeparator } from './fit-ngrams.ts';
import { type Network, newNetwork, variablesOf } from './network.ts';
import { type Random, seeded } from './random.ts';
import { tf } from './tensorflow.ts';

export interface TrainingOptions {
  seed?: number;
  epochs?: number;
  /** Hears, after each batch, the share of the training that is done. */
  onProgress?: (done: number) => void;
}

/** How one logit is made. The figures were chosen on the validation split that the model card describes. */
interface Head {
  /** Whether a lesson is a yes for this logit, or undefined if it does not say. */
  answer: (lesson: Lesson) => boolean | undefined;
  costs: { yes: number; no: number };
  floor: number;
  /** What the Bi-LSTM's logit is multiplied by, before the n-gram term and `shift` are added. */
  network: number;
  shift: number;
}

/** Brings a separator's margin to the scale of a logit. */
const MARGIN_TO_LOGIT = 4;

const HEADS: readonly Head[] = [
  {
    answer: ({ verdict }) => verdict && verdict === 'BAD',
    costs: { yes: 2.8, no: 0.7 },
    floor: 1.5,
    network: 0.3,
    shift: 1,
  },
  ...sentiments.map(
    (name): Head => ({
      answer: ({ sentiment, polar }) => (polar && name === 'neutral' ? undefined : sentiment && sentiment === name),
      costs: { yes: 1, no: 1 },
      floor: 0.1,
      network: 0.8,
      shift: name === 'neutral' ? 0.3 : 0,
    }),
  ),
];

function requireEveryLabel(lessons: readonly Lesson[]): void {
  const met = new Set(lessons.flatMap(({ verdict, sentiment }) => [verdict, sentiment]));
  const missing = (['GOOD', 'BAD', ...sentiments] as const).filter((label) => !met.has(label));
  if (missing.length > 0)
    throw new Mistake(
      'missing_labels',
      `No example is labelled ${missing.join(' or ')}. Add some: training needs every label.`,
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
    const { weights, bias } = fitSeparator(cases, floor, random);
    for (const [bucket, weight] of weights.entries())
      ngrams[bucket * LOGITS + logit] = Math.max(
        -127,
        Math.min(127, Math.round((weight * MARGIN_TO_LOGIT) / WEIGHT_STEP)),
      );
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
  const lessons = examples
    .map(({ text, weight = 1, ...labels }) => ({ ...labels, weight, excerpt: excerptOf(text) }))
    .filter(({ excerpt, weight }) => excerpt !== '' && weight > 0);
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

/** Writes the files that `loadClassifier(folder)` reads. */
export async function writeModel({ onnx, ngrams }: Model, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, MODEL_FILES.onnx), onnx);
  await writeFile(join(folder, MODEL_FILES.ngrams), ngrams);
}
