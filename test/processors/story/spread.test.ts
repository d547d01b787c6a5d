import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { aPost, NOON, retell } from '../../rig/retell.ts';

const MINUTE = 60_000;

const answer = (id, parent, minute, fields = {}) =>
  aPost({ id, parent, level: parent ? 'reply' : 'post', time: NOON + minute * MINUTE, ...fields });
const answers = (count, parent) => Array.from({ length: count }, (_, n) => answer(`${parent}.${n}`, parent, 9));

test('sources and boards come in the order that the story reached them', () => {
  const { first, sources, boards } = retell([
    answer('1', null, 30, { source: 'weibo', board: null }),
    answer('2', null, 20, { source: 'tieba', board: '校园' }),
    answer('3', null, 10, { board: '生活' }),
    answer('4', null, 0.5),
    answer('cut to the minute', '4', 0),
  ]).spread;
  assert.equal(first.id, '4');
  assert.deepEqual(
    sources.items.map(({ first, count }) => `${first.source} ${count}`),
    ['forum 3', 'tieba 1', 'weibo 1'],
  );
  assert.deepEqual(
    boards.items.map(({ first }) => `${first.source} ${first.board}`),
    ['forum 校园', 'forum 生活', 'tieba 校园'],
  );
});

test('carriers are those that drew others, and not those that only handed the story on', () => {
  const { tree } = retell([
    answer('post', null, 0),
    answer('friend', 'post', 1),
    answer('star', 'friend', 2),
    ...answers(30, 'star'),
    ...answers(4, 'post'),
    answer('uncollected', null, 3, { reposts: 500 }),
  ]).spread;
  assert.deepEqual(
    tree.carriers.map(({ message }) => message.id),
    ['uncollected', 'post', 'star'],
  );
  assert.deepEqual(
    tree.branches.map(({ message, under, depth, answers, reach }) => [message.id, under, depth, answers, reach]),
    [
      ['post', null, 0, 5, 36],
      ['friend', 'post', 1, 1, 31],
      ['star', 'friend', 2, 30, 30],
    ],
  );
});

test("an orphan hangs from its thread's post, a cycle is cut at its earliest, and sources stay apart", () => {
  const { tree } = retell([
    answer('post', null, 0),
    answer('orphan', 'deleted', 1, { thread: 'post' }),
    answer('elsewhere', 'post', 1, { source: 'weibo' }),
    answer('b', 'a', 3),
    answer('a', 'c', 2),
    answer('c', 'b', 4),
  ]).spread;
  assert.deepEqual([tree.size, tree.roots, tree.depth, tree.orphans], [6, 3, 2, 3]);
  assert.deepEqual(
    tree.branches.map(({ message, reach }) => `${message.id} ${reach}`),
    ['a 2', 'b 1', 'post 1'],
  );
});

test('whatever messages claim to answer, each is counted once, and their order changes nothing', () => {
  const other = fc.option(fc.nat(24).map(String));
  const claims = fc.array(fc.tuple(other, other, fc.nat(3)), { maxLength: 20 });
  const property = fc.property(claims, (rows) => {
    const messages = rows.map(([parent, thread, minute], n) => answer(String(n), parent, minute, { thread }));
    const story = retell(messages);
    const { roots, branches } = story.spread.tree;
    const underRoots = branches.reduce((sum, { depth, reach }) => sum + (depth === 0 ? reach : 0), 0);
    assert.equal(roots + underRoots, messages.length);
    assert.deepEqual(retell(messages.toReversed()), story);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('a ring of 100,000 messages on as many boards has a small answer', () => {
  const size = 100_000;
  const ring = Array.from({ length: size }, (_, n) => answer(`m${n}`, `m${(n || size) - 1}`, n, { board: `b${n}` }));
  const { spread } = retell(ring);
  assert.deepEqual([spread.tree.roots, spread.tree.depth, spread.boards.total], [1, size - 1, size]);
  assert.deepEqual(
    spread.tree.carriers.map(({ reach }) => reach),
    [size - 1],
  );
  assert.ok(JSON.stringify(spread).length < 30_000);
});
