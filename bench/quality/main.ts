// Measures keywords and hotspots beside their baselines: node bench/quality/main.ts FOLDER [--mixes]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { analyze } from './analyze.ts';
import { plainClusters, plainKeywords } from './baselines.ts';
import { readRows } from './data.ts';
import { type Abstract, crossValidated } from './keyword-weights.ts';
import { bCubed, distinctStories, keywordScores } from './measures.ts';
import { mixesOf, type Post, withOtherChatter } from './mixes.ts';

/** The baseline gets the threshold that suits each day best. */
const COSINES = [0.01, 0.02, 0.03, 0.05, 0.08, 0.12];
/** A smaller event is not expected among the hottest. */
const LEAST_POSTS = 10;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { mixes: { type: 'boolean' } } });
const [folder] = positionals;
if (!folder) throw new Error('Name the folder of labelled data: node bench/quality/main.ts FOLDER [--mixes]');

function reportKeywords(abstracts: Abstract[]): void {
  const found = {
    "Jieba's TF-IDF": abstracts.map(({ text }) => plainKeywords(text)),
    'Tingfeng, five-fold cross-validation': crossValidated(abstracts),
    'tingfeng analyze, on the rows that it was fitted to': analyze(
      abstracts.map(({ text }, row) => ({ id: String(row), text })),
    ).keywords,
  };
  const wanted = abstracts.map(({ keywords }) => keywords);
  console.log('| Keywords | F1 of the first five |\n| --- | --- |');
  for (const [name, keywords] of Object.entries(found))
    console.log(`| ${name} | ${keywordScores(keywords, wanted).f1.toFixed(3)} |`);
}

function judge(clusters: string[][], posts: Post[]) {
  const eventOf = new Map(posts.map(({ id, event }) => [id, event]));
  const events = [...Map.groupBy(posts, ({ event }) => event)];
  const places = Math.min(10, events.filter(([event, { length }]) => event !== null && length >= LEAST_POSTS).length);
  return { f1: bCubed(clusters, eventOf).f1, stories: distinctStories(clusters.slice(0, places), eventOf), places };
}

function summaryOf(days: ReturnType<typeof judge>[]): string {
  const sum = (field: 'f1' | 'stories' | 'places'): number => days.reduce((total, day) => total + day[field], 0);
  const worst = days.length > 1 ? ` (${Math.min(...days.map(({ f1 }) => f1)).toFixed(3)})` : '';
  return `${(sum('f1') / days.length).toFixed(3)}${worst} | ${sum('stories')} of ${sum('places')}`;
}

function reportHotspots(mixes: [name: string, days: Post[][]][]): void {
  console.log(
    '\n| Hotspots | B-cubed F1 | Top ten | Baseline F1 | Baseline top ten |\n| --- | --- | --- | --- | --- |',
  );
  for (const [name, days] of mixes) {
    const ours = days.map((posts) => judge(analyze(posts).clusters, posts));
    const plain = days.map((posts) =>
      COSINES.map((cosine) => judge(plainClusters(posts, cosine), posts)).reduce((a, b) => (b.f1 > a.f1 ? b : a)),
    );
    console.log(`| ${name} | ${summaryOf(ours)} | ${summaryOf(plain)} |`);
  }
}

reportKeywords(readRows(join(folder, 'keywords.jsonl.gz')));
const posts = readRows<Post>(join(folder, 'hotspots.jsonl.gz'));
// The other sets are largely about the epidemic and the news, which are stories.
const chatter = readRows<{ text: string; set: string }>(join(folder, 'sentiment.jsonl.gz')).filter(
  ({ set }) => set === 'ewect-usual',
);
reportHotspots([
  ['The whole day', [posts]],
  ['The whole day, other chatter', [withOtherChatter(posts, chatter)]],
  ...(values.mixes ? mixesOf(posts) : []),
]);
