import { scorerOf } from '../../processors/classifier/classifier.ts';
import type { Model } from '../../processors/classifier/model.ts';
import { bucketsOf, type Logits } from '../../processors/classifier/ngrams.ts';
import { type Example, type Lesson, lessonsOf } from './example.ts';
import { fitSeparator } from './fit-ngrams.ts';
import { addWeights, HEADS, MARGIN_TO_LOGIT } from './heads.ts';
import { seeded } from './random.ts';
import { writtenExamples } from './written-examples.ts';

/** A user's label outweighs the shipped model's opinion, so a mistake on one is dear. */
const COST = 2;
/** The written examples are taught again, lightly, so that a narrow file does not shift all other talk. */
const REMINDER_WEIGHT = 0.5;
const NEUTRAL = 2;

/** How far a logit is ahead. Two sentiments move to close a gap, so each answers for half of it. */
function leadOf(logits: Logits, logit: number, { polar }: Lesson): number {
  if (logit === 0) return logits[0];
  const rivals = logits.filter((_, at) => at !== 0 && at !== logit && !(polar && at === NEUTRAL));
  return (logits[logit]! - Math.max(...rivals)) / 2;
}

/**
 * Corrects a model where it disagrees with the examples, or is unsure of them. Only the n-gram term learns, since a
 * few hundred texts would make the Bi-LSTM forget more than they teach. A head with no labels stays as it is.
 */
export async function adaptModel(base: Model, examples: readonly Example[]): Promise<Model> {
  const hasVerdicts = examples.some(({ verdict }) => verdict);
  const lessons = lessonsOf([...examples, ...(hasVerdicts ? await writtenExamples(REMINDER_WEIGHT) : [])]);
  const score = await scorerOf(base);
  const logits = await score(lessons.map(({ excerpt }) => excerpt));
  const buckets = lessons.map(({ excerpt }) => bucketsOf(excerpt));
  const ngrams = base.ngrams.slice();
  for (const [logit, { answer, floor }] of HEADS.entries()) {
    const cases = lessons.flatMap((lesson, at) => {
      const yes = answer(lesson);
      if (yes === undefined) return [];
      const start = leadOf(logits[at]!, logit, lesson) / MARGIN_TO_LOGIT;
      return { buckets: buckets[at]!, yes, cost: COST * lesson.weight, start };
    });
    addWeights(ngrams, logit, fitSeparator(cases, { floor, biased: false }, seeded(1)).weights);
  }
  return { onnx: base.onnx, ngrams };
}
