import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { SHIPPED_MODELS } from '../../processors/classifier/classifier.ts';
import type { Sentiment, Verdict } from '../../topics/message-fields.ts';
import { campaignsOf, holdOut, type Split } from './campaigns.ts';
import type { Example } from './example.ts';

/** The fields that training reads from the data sets. */
interface Row {
  text: string;
  title?: string;
  label?: string;
  set?: string;
  event?: string | null;
  level?: string;
}

export interface Corpus {
  /** By name, each split so that no campaign or event is on both sides. */
  splits: Map<string, Split<Example>>;
  /** Always taught and never measured. */
  background: Example[];
  /** Kept from the shipped model too, so that it can be measured as it is. */
  neverTaught: Map<string, Example[]>;
}

/** Unlabelled discussion holds a little advertising, so it counts for less than a labelled row. */
const PRESUMED = 0.3;

async function linesOf(path: string): Promise<string[]> {
  const bytes = await readFile(path);
  return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .trim()
    .split('\n');
}

/** The examples of modern advertising and ordinary talk that ship beside the model. */
export async function writtenExamples(): Promise<Example[]> {
  const read = async (verdict: Verdict): Promise<Example[]> => {
    const lines = await linesOf(join(SHIPPED_MODELS, 'examples', `${verdict.toLowerCase()}.txt`));
    return lines.filter((line) => !line.startsWith('# ')).map((text) => ({ text, verdict, weight: 2 }));
  };
  return [...(await read('BAD')), ...(await read('GOOD'))];
}

function good({ title = '', text }: Row, weight = 1): Example {
  return { text: `${title}\n${text}`, verdict: 'GOOD', weight };
}

function felt({ text, label }: Row): Example {
  return { text, sentiment: label as Sentiment };
}

/** Every post, and one in `step` of the short and plentiful rest. */
function thinned(stream: Row[], step: number): Example[] {
  return stream.filter(({ level }, at) => level === 'post' || at % step === 0).map((row) => good(row, PRESUMED));
}

export async function readCorpus(folder: string): Promise<Corpus> {
  const read = async (name: string) =>
    (await linesOf(join(folder, `${name}.jsonl.gz`))).map((line): Row => JSON.parse(line));
  const byCampaign = (examples: Example[]) => holdOut(campaignsOf(examples));

  const filter = (await read('labelled/filter')).map(
    ({ text, label }): Example => ({ text, verdict: label === 'bad' ? 'BAD' : 'GOOD' }),
  );
  const sentiment = await read('labelled/sentiment');
  const ewect = sentiment.filter(({ set }) => set !== 'weibo2018').map((row) => ({ ...good(row), ...felt(row) }));
  const events = Map.groupBy(
    (await read('labelled/hotspots')).filter(({ event }) => event),
    ({ event }) => event,
  );
  const background = [
    ...sentiment.filter(({ set }) => set === 'weibo2018').map((row) => ({ ...felt(row), polar: true, weight: 0.3 })),
    ...(await read('labelled/reviews')).map((row) => ({ ...good(row, 0.07), ...felt(row), polar: true })),
    ...(await read('labelled/keywords')).map((row) => good(row, PRESUMED)),
    ...thinned(await read('streams/ptt'), 30),
    ...thinned(await read('streams/cascades'), 15),
  ];
  const splits = new Map([
    ['Filter set', byCampaign(filter)],
    ['EWECT', byCampaign(ewect)],
    ['News and event posts', holdOut([...events.values()].map((rows) => rows.map((row) => good(row))))],
    ['Written examples', byCampaign(await writtenExamples())],
  ]);
  const campus = (await read('streams/campus')).map((row) => good(row));
  return { splits, background, neverTaught: new Map([['Campus stream', campus]]) };
}
