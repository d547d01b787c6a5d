import './no-telemetry.ts';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { bothEnds } from './excerpt.ts';
import { LOGITS } from './ngrams.ts';

/** The most characters of an excerpt that the Bi-LSTM reads. */
export const STEPS = 96;
/** Texts in one run: enough to spread the cost of a call, few enough to stay in the processor's cache. */
const LANES = 32;

/** Gives a row of logits for each excerpt. None may be empty. */
export type BiLstm = (excerpts: readonly string[]) => Promise<Float32Array>;

async function run(session: InferenceSession, texts: readonly string[]): Promise<Float32Array> {
  // A product with one row may take another kernel, which rounds differently. So a lone text gets an idle neighbour.
  const lanes = Math.max(2, texts.length);
  const steps = Math.max(...texts.map((text) => text.length));
  const characters = new Int32Array(steps * lanes);
  const lengths = new Int32Array(lanes).fill(1);
  for (const [lane, text] of texts.entries()) {
    lengths[lane] = text.length;
    for (let step = 0; step < text.length; step++) characters[step * lanes + lane] = text.charCodeAt(step);
  }
  const { logits } = await session.run({
    characters: new Tensor(characters, [steps, lanes]),
    lengths: new Tensor(lengths, [lanes]),
  });
  return logits?.data as Float32Array;
}

export async function openBiLstm(onnx: Uint8Array): Promise<BiLstm> {
  const session = await InferenceSession.create(onnx, { intraOpNumThreads: 1, interOpNumThreads: 1 });
  return async (excerpts) => {
    // A run is as long as its longest text, so texts go with others of their length.
    const queue = excerpts
      .map((excerpt, row) => ({ text: bothEnds(excerpt, STEPS), row }))
      .sort((a, b) => a.text.length - b.text.length);
    const logits = new Float32Array(excerpts.length * LOGITS);
    for (let start = 0; start < queue.length; start += LANES) {
      const lanes = queue.slice(start, start + LANES);
      const answers = await run(
        session,
        lanes.map(({ text }) => text),
      );
      for (const [lane, { row }] of lanes.entries())
        logits.set(answers.subarray(lane * LOGITS, (lane + 1) * LOGITS), row * LOGITS);
    }
    return logits;
  };
}
