import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readRows } from '../../../bench/quality/data.ts';
import { bCubed, distinctStories } from '../../../bench/quality/measures.ts';
import { recordsOf, replay } from '../../../bench/quality/replay.ts';

const data = join(import.meta.dirname, '../../../../shared/data');
const skip = !existsSync(data) && 'The data in ../shared/data is absent.';

test("a month of one university's posts has each of its known stories once in the top ten", { skip }, () => {
  const ten = replay(recordsOf(readRows(join(data, 'streams/campus.jsonl.gz')))).slice(0, 10);
  for (const story of [/校庆/, /化疗/, /月经/, /偷拍/, /丹霞山/, /吴彦姝/]) {
    assert.equal(ten.filter(({ title }) => story.test(title)).length, 1, String(story));
  }
});

test('a day of news events among unrelated posts is sorted into those events', { skip }, () => {
  const rows = readRows(join(data, 'labelled/hotspots.jsonl.gz'));
  const eventOf = new Map(rows.map(({ id, event }) => [id, event]));
  const clusters = replay(recordsOf(rows)).map(({ messages }) => messages);
  assert.ok(bCubed(clusters, eventOf).f1 > 0.93);
  assert.ok(distinctStories(clusters.slice(0, 10), eventOf) >= 9);
});
