import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Sentiment, Verdict } from '../../topics/message-fields.ts';
import { openBiLstm } from './bi-lstm.ts';
import { excerptOf } from './excerpt.ts';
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

/** The Bi-LSTM as ONNX, and the weights of the n-gram term that is added to its logits. */
export interface Model {
  onnx: Uint8Array;
  ngrams: Int8Array;
}

export const MODEL_FILES = { onnx: 'classifier.onnx', ngrams: 'classifier-ngrams.bin' } as const;
export const SHIPPED_MODELS = fileURLToPath(import.meta.resolve('#package/models'));

const NOTHING_SAID: Judgement = { verdict: 'GOOD', junk: 0, sentiment: 'neutral' };

function judge([junk, positive, neutral, negative]: Logits): Judgement {
  const leaning = positive > negative ? 'positive' : 'negative';
  return {
    verdict: junk > 0 ? 'BAD' : 'GOOD',
    junk: 1 / (1 + Math.exp(-junk)),
    sentiment: Math.max(positive, negative) > neutral ? leaning : 'neutral',
  };
}

export async function classifierOf({ onnx, ngrams }: Model): Promise<Classifier> {
  const biLstm = await openBiLstm(onnx);
  return {
    async classify(texts) {
      const excerpts = texts.map(excerptOf);
      // Reposts and campaigns repeat themselves, and each wording is judged once.
      const distinct = [...new Set(excerpts)].filter((excerpt) => excerpt !== '');
      const recurrent = await biLstm(distinct);
      const judgements = new Map(
        distinct.map((excerpt, row) => {
          const logits = ngramLogits(ngrams, excerpt).map((term, at) => term + (recurrent[row * LOGITS + at] ?? 0));
          return [excerpt, judge(logits as Logits)];
        }),
      );
      return excerpts.map((excerpt) => ({ ...(judgements.get(excerpt) ?? NOTHING_SAID) }));
    },
  };
}

export async function readModel(folder: string): Promise<Model> {
  const onnx = await readFile(join(folder, MODEL_FILES.onnx));
  const ngrams = await readFile(join(folder, MODEL_FILES.ngrams));
  return { onnx, ngrams: new Int8Array(ngrams.buffer, ngrams.byteOffset, ngrams.length) };
}

/** Loads the shipped model, or one that training wrote to `folder`. */
export async function loadClassifier(folder = SHIPPED_MODELS): Promise<Classifier> {
  return classifierOf(await readModel(folder));
}
