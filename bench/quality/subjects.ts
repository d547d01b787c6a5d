// Measures a monitor's subject, with each labelled event as one: node bench/quality/subjects.ts HOTSPOTS_FILE
import { subjectFinder } from '../../processors/categories/subjects.ts';
import { combine, hashOf } from '../../processors/keywords/hash.ts';
import { readWords } from '../../processors/keywords/keywords.ts';
import { vocabularyOf } from '../../processors/keywords/vocabulary.ts';
import { snapshotOf } from '../../topics/control.ts';
import { readRows } from './data.ts';
import type { Post } from './mixes.ts';

const DRAWS = 8;
/** Enough to give 20 examples and have as many left to find. */
const LEAST_POSTS = 40;

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name the labelled hotspots: node bench/quality/subjects.ts FILE');
const posts = readRows<Post>(file).map(({ id, text, event }) => {
  const message = { title: null, text };
  return { id, event, message, words: readWords(message) };
});
const events = [...Map.groupBy(posts, ({ event }) => event)]
  .filter(([event, members]) => event !== null && members.length >= LEAST_POSTS)
  .sort(([, a], [, b]) => b.length - a.length)
  .map(([event]) => event!);

function measure(event: string, on: number, off: number, seed: number): [precision: number, recall: number] {
  const shuffled = posts.toSorted((a, b) => combine(hashOf(a.id), seed) - combine(hashOf(b.id), seed));
  const like = shuffled.filter((post) => post.event === event).slice(0, on);
  const unlike = shuffled.filter((post) => post.event !== event).slice(0, off);
  const textsOf = (some: typeof posts): string[] => some.map(({ message }) => message.text);
  const subject = { words: [], examples: textsOf(like), unlike: textsOf(unlike) };
  const monitors = snapshotOf([]).monitors.map((all) => ({ ...all, subject }));
  const subjectsOf = subjectFinder(monitors, vocabularyOf());

  const rest = posts.filter((post) => !like.includes(post) && !unlike.includes(post));
  const taken = rest.filter(({ message, words }) => subjectsOf(message, words).length > 0);
  const inEvent = (some: typeof posts): number => some.filter((post) => post.event === event).length;
  return [inEvent(taken) / (taken.length || 1), inEvent(taken) / inEvent(rest)];
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const f1 = ([precision, recall]: [number, number]): number => (2 * precision * recall) / (precision + recall || 1);

console.log('| On, off | Precision | Recall | F1 | F1 of every second event | Worst event |');
for (const [on, off] of [
  [5, 0],
  [5, 5],
  [20, 0],
  [20, 20],
] as const) {
  const results = events.map((event) => Array.from({ length: DRAWS }, (_, seed) => measure(event, on, off, seed)));
  const scores = results.map((draws) => mean(draws.map(f1)));
  const worst = Math.min(...scores);
  const figures = [
    mean(results.flat().map(([precision]) => precision)),
    mean(results.flat().map(([, recall]) => recall)),
    mean(scores),
    mean(scores.filter((_, place) => place % 2 === 1)),
    worst,
  ];
  console.log(`| ${on}, ${off} | ${figures.map((x) => x.toFixed(2)).join(' | ')} (${events[scores.indexOf(worst)]}) |`);
}
