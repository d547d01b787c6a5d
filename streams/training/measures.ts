import type { Classifier } from '../../processors/classifier/classifier.ts';
import { sentiments } from '../../topics/message-fields.ts';
import type { Example } from './example.ts';

/** Shares from 0 to 1. One is NaN when the examples lack the labels that it needs. */
export interface Measures {
  /** F1 of BAD. */
  filterF1: number;
  /** BAD texts called GOOD. */
  missed: number;
  /** GOOD texts called BAD. */
  lost: number;
  /** Macro F1 over the sentiments that occur. */
  sentimentF1: number;
}

type Outcome = [truth: string | undefined, answer: string | undefined];

function scoresOf(label: string, outcomes: readonly Outcome[]): { f1: number; recall: number } {
  const labelled = outcomes.filter(([truth]) => truth !== undefined);
  const actual = labelled.filter(([truth]) => truth === label);
  const hits = actual.filter(([, answer]) => answer === label).length;
  const claims = labelled.filter(([, answer]) => answer === label).length;
  return { f1: actual.length > 0 ? (2 * hits) / (actual.length + claims) : NaN, recall: hits / actual.length };
}

export async function measure(classifier: Classifier, examples: readonly Example[]): Promise<Measures> {
  const answers = await classifier.classify(examples.map(({ text }) => text));
  const verdicts = examples.map(({ verdict }, at): Outcome => [verdict, answers[at]?.verdict]);
  const feelings = examples.map(({ sentiment }, at): Outcome => [sentiment, answers[at]?.sentiment]);
  const f1s = sentiments.map((name) => scoresOf(name, feelings).f1).filter((f1) => !Number.isNaN(f1));
  const bad = scoresOf('BAD', verdicts);
  return {
    filterF1: bad.f1,
    missed: 1 - bad.recall,
    lost: 1 - scoresOf('GOOD', verdicts).recall,
    sentimentF1: f1s.reduce((sum, f1) => sum + f1, 0) / f1s.length,
  };
}

const score = (value: number): string => (Number.isNaN(value) ? '' : value.toFixed(3));
const percent = (value: number): string => (Number.isNaN(value) ? '' : `${(100 * value).toFixed(2)}%`);

export interface Trial {
  name: string;
  classifier: Classifier;
  examples: readonly Example[];
}

/** A Markdown table with a row for each trial. `heading` says what their names are of. */
export async function reportOf(heading: string, trials: readonly Trial[]): Promise<string> {
  const rows = [[heading, 'Texts', 'F1 of BAD', 'BAD missed', 'GOOD lost', 'Sentiment macro F1'], Array(6).fill('---')];
  for (const { name, classifier, examples } of trials) {
    const { filterF1, missed, lost, sentimentF1 } = await measure(classifier, examples);
    rows.push([name, String(examples.length), score(filterF1), percent(missed), percent(lost), score(sentimentF1)]);
  }
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
