import type { Sentiment, Verdict } from '../../topics/message-fields.ts';
import { openBiLstm } from './bi-lstm.ts';
import { excerptOf } from './excerpt.ts';
import { type Model, readModel } from './model.ts';
import { LOGITS, type Logits, ngramLogits } from './ngrams.ts';

export interface Judgement {
  verdict: Verdict;
  /** From 0 to 1: how likely the text is advertising, a scam or junk. Above one half it is BAD. */
  junk: number;
  sentiment: Sentiment;
}

export interface Classifier {
  /** A text's judgement is the same, bit for bit, whatever else is in `texts`. */
  classify(texts: readonly string[]): Promise<Judgement[]>;
}

const NOTHING_SAID: Judgement = { verdict: 'GOOD', junk: 0, sentiment: 'neutral' };

function judge([junk, positive, neutral, negative]: Logits): Judgement {
  const leaning = positive > negative ? 'positive' : 'negative';
  return {
    verdict: junk > 0 ? 'BAD' : 'GOOD',
    junk: 1 / (1 + Math.exp(-junk)),
    sentiment: Math.max(positive, negative) > neutral ? leaning : 'neutral',
  };
}

/** Gives the logits of excerpts, none of them empty. */
export async function scorerOf({ onnx, ngrams }: Model): Promise<(excerpts: readonly string[]) => Promise<Logits[]>> {
  const biLstm = await openBiLstm(onnx);
  return async (excerpts) => {
    const recurrent = await biLstm(excerpts);
    return excerpts.map(
      (excerpt, row) =>
        ngramLogits(ngrams, excerpt).map((term, at) => term + (recurrent[row * LOGITS + at] ?? 0)) as Logits,
    );
  };
}

export async function classifierOf(model: Model): Promise<Classifier> {
  const score = await scorerOf(model);
  return {
    async classify(texts) {
      const excerpts = texts.map(excerptOf);
      // Reposts and campaigns repeat themselves, and each wording is judged once.
      const distinct = [...new Set(excerpts)].filter((excerpt) => excerpt !== '');
      const judgements = new Map((await score(distinct)).map((logits, row) => [distinct[row], judge(logits)]));
      return excerpts.map((excerpt) => ({ ...(judgements.get(excerpt) ?? NOTHING_SAID) }));
    },
  };
}

/** Loads the shipped model, or one that training wrote to `folder`. */
export async function loadClassifier(folder?: string): Promise<Classifier> {
  return classifierOf(await readModel(folder));
}
