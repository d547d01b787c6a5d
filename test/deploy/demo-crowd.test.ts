import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Board } from '../../deploy/demo/board.ts';
import { Crowd } from '../../deploy/demo/crowd.ts';
import { demoRules } from '../../deploy/demo/forum.ts';
import { compileQueries } from '../../processors/query/matcher.ts';
import { parseQuery } from '../../processors/query/parse.ts';

const OPENS = Date.UTC(2026, 2, 15, 4);
const MINUTE = 60_000;

function messagesAfter(minutes, seed = 1) {
  const board = new Board();
  const crowd = new Crowd(board, seed, OPENS);
  for (let time = OPENS; time < OPENS + minutes * MINUTE;) time += crowd.speak(time);
  return board
    .list()
    .flatMap(({ title, opening, replies }) => [
      { ...opening, title },
      ...replies,
      ...replies.flatMap((r) => r.comments),
    ]);
}

test('the forum opens with 150 different messages, the same for the same seed', () => {
  assert.equal(new Set(messagesAfter(0).map(({ text }) => text)).size, 150);
  assert.deepEqual(messagesAfter(0), messagesAfter(0));
  assert.notDeepEqual(messagesAfter(0, 2), messagesAfter(0));
});

test('a story that nobody had heard of rises in the first minute and has faded by the fourth', () => {
  const flood = messagesAfter(4).filter(({ text }) => text.includes('积水'));
  const during = (minute) => flood.filter(({ time }) => Math.floor((time - OPENS) / MINUTE) === minute).length;
  assert.ok(flood.every(({ time }) => time >= OPENS));
  assert.ok(during(0) >= 15 && during(3) <= 3, `${during(0)} then ${during(3)}`);
});

test('the demo rules fire after ten seconds and then twice a minute', () => {
  const matchesOf = compileQueries(demoRules.map(({ query }) => parseQuery(query)));
  const fired = messagesAfter(30)
    .sort((a, b) => a.time - b.time)
    .flatMap((message) =>
      matchesOf({ title: null, ...message }).map(() => Math.floor((message.time - OPENS) / 10_000)),
    );
  assert.deepEqual(
    fired,
    Array.from({ length: 60 }, (_, n) => 1 + 3 * n),
  );
});

test('in an hour few texts repeat', () => {
  const texts = messagesAfter(60).map(({ text }) => text);
  assert.ok(new Set(texts).size > 0.93 * texts.length);
  assert.ok(texts.every((text) => !/[{|}]/.test(text)));
});

test('the board stops growing', () => {
  assert.ok(messagesAfter(12 * 60).length < 1.2 * messagesAfter(3 * 60).length);
});
