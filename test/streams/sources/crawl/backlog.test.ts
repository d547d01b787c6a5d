import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Backlog } from '../../../../streams/sources/crawl/backlog.ts';

const asking = (thread, purpose, host = 'a.example') => ({
  kind: 'thread',
  source: host,
  url: `https://${host}/`,
  ticket: '1',
  thread,
  purpose,
});

function drain(backlog) {
  const taken = [];
  for (let request = backlog.take(); request; request = backlog.take()) {
    taken.push(request.thread);
    backlog.release(request, true);
  }
  return taken;
}

test('news goes before backfill and revisits, hosts take turns, and nothing is done twice', () => {
  const backlog = new Backlog();
  const requests = [
    asking('old', 'revisit'),
    asking('a1', 'backfill'),
    asking('a2', 'backfill'),
    asking('a3', 'backfill'),
    asking('b1', 'backfill', 'b.example'),
  ];
  for (const request of [...requests, ...requests, asking('new', 'update'), asking('a3', 'update')])
    backlog.add(request);
  assert.deepEqual(drain(backlog), ['new', 'a3', 'b1', 'a1', 'a2', 'old']);
  for (const request of requests) backlog.add(request);
  assert.equal(backlog.size, 0);
});

test('a slow host holds two visits at most', () => {
  const backlog = new Backlog();
  for (const thread of ['1', '2', '3']) backlog.add(asking(thread, 'update'));
  backlog.add(asking('other', 'revisit', 'b.example'));
  assert.deepEqual(
    [1, 2, 3, 4].map(() => backlog.take()?.thread),
    ['1', '2', 'other', undefined],
  );
});

test('a huge backfill is bounded, and leaves room for news', () => {
  const backlog = new Backlog();
  for (let i = 0; i < 12_000; i++) backlog.add(asking(String(i), 'backfill'));
  backlog.add(asking('new', 'update'));
  assert.deepEqual([backlog.size, backlog.overflowed, backlog.take().thread], [10_001, true, 'new']);
});
