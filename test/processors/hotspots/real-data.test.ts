import assert from 'node:assert/strict';
import { test } from 'node:test';
import { analyze } from '../../../bench/quality/analyze.ts';
import { readRows } from '../../../bench/quality/data.ts';
import { bCubed, distinctStories, keywordScores } from '../../../bench/quality/measures.ts';
import { realData } from '../../rig/real-data.ts';

const day = realData('labelled/hotspots.jsonl.gz');
const abstracts = realData('labelled/keywords.jsonl.gz');

test('a day of news events among unrelated posts is sorted into those events', { skip: day.skip }, () => {
  const posts = readRows(day.file);
  const eventOf = new Map(posts.map(({ id, event }) => [id, event]));
  const { clusters } = analyze(posts);
  assert.ok(bCubed(clusters, eventOf).f1 > 0.9);
  assert.equal(distinctStories(clusters.slice(0, 10), eventOf), 10);
});

test("the shipped weights find a quarter of authors' own keywords", { skip: abstracts.skip }, () => {
  const rows = readRows(abstracts.file);
  const { keywords } = analyze(rows.map(({ text }, row) => ({ id: String(row), text })));
  const wanted = rows.map((row) => row.keywords);
  assert.ok(keywordScores(keywords, wanted).f1 > 0.25);
});
