import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planCrawls } from '../../../processors/crawl/plan-crawls.ts';
import { crawlRequests } from '../../../topics/crawl-requests.ts';
import { health } from '../../../topics/health.ts';
import { sourceOf } from '../../rig/crawl-loop.ts';
import { MemoryContext } from '../../rig/memory-context.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

function planning(settings = {}) {
  const context = new MemoryContext();
  context.setControl([sourceOf({ name: 'bbs', url: 'https://bbs.example/', ...settings })]);
  const planner = planCrawls(context);
  let now = Date.parse('2026-03-15T09:00:00+08:00');
  const report = (fields) =>
    planner.report({ source: 'bbs', observedAt: now, cursor: null, more: false, problem: null, ...fields });
  const requestsOf = (act, kind) => {
    const from = context.outputs.length;
    act();
    return context.outputs
      .slice(from)
      .flatMap(({ topic, value }) => (topic === crawlRequests && value.kind === kind ? value : []));
  };
  const complete = ({ thread, ticket, stamp }, fields) =>
    requestsOf(
      () =>
        report({
          kind: 'completion',
          thread,
          ticket,
          stamp,
          seen: [],
          unread: [],
          sweepBegan: true,
          sweepEnded: true,
          requests: 1,
          ...fields,
        }),
      'thread',
    );
  return {
    context,
    now: () => now,
    health: () => context.sent(health).at(-1),
    pass: (time, kind) => requestsOf(() => planner.tick((now += time)), kind),
    list: (thread, stamp) =>
      requestsOf(
        () =>
          report({
            kind: 'entry',
            thread,
            stamp,
            url: 'https://bbs.example/t',
            replies: 0,
            activeAt: now,
            note: '',
            watchedSince: now,
            backfill: false,
          }),
        'thread',
      ),
    complete,
    poll: ({ ticket }, fields) => report({ kind: 'poll', ticket, activeAt: null, ...fields }),
    flag: (thread) => context.table('crawl-threads').get(`bbs/${thread}`).updates,
  };
}

/** The gaps in seconds between polls that are each answered in the same way. */
function gapsBetweenPolls(answer, count) {
  const plan = planning();
  const times = [];
  while (times.length <= count) {
    for (const request of plan.pass(1000, 'board')) {
      times.push(plan.now());
      plan.poll(request, answer(plan.now()));
    }
  }
  return times.slice(1).map((time, i) => (time - times[i]) / 1000);
}

test('the flag falls only when the latest list entry has been answered', () => {
  const plan = planning();
  const [first] = plan.list('7', 'one reply');
  plan.list('7', 'two replies');
  const [second] = plan.complete(first);
  assert.deepEqual([plan.flag('7'), second.stamp], [1, 'two replies']);
  plan.complete(first);
  assert.equal(plan.flag('7'), 1);
  plan.complete(second);
  assert.deepEqual([plan.flag('7'), plan.list('7', 'two replies')], [0, []]);
});

test('an unanswered request is issued again, less and less often, and the source is not shown as fine', () => {
  const plan = planning();
  plan.poll(plan.pass(0, 'board')[0], { activeAt: plan.now() });
  const [request] = plan.list('7', 'new');
  const minutes = [];
  for (let minute = 1; minute <= 30; minute++) {
    for (const again of plan.pass(MINUTE, 'thread')) {
      assert.deepEqual(again, request);
      minutes.push(minute);
    }
  }
  assert.deepEqual(minutes, [2, 6, 14, 30]);
  assert.match(plan.health().reason, /No crawler has answered/);
});

test('polling speeds up on a busy board, slows on a quiet one and backs off from a failing one', () => {
  assert.deepEqual(
    gapsBetweenPolls((now) => ({ activeAt: now }), 3),
    [30, 15, 15],
  );
  assert.deepEqual(
    gapsBetweenPolls(() => ({}), 9),
    [75, 94, 118, 147, 184, 229, 287, 300, 300],
  );
  const problem = { state: 'failing', reason: '500', waitMilliseconds: 0 };
  assert.deepEqual(gapsBetweenPolls(() => ({ problem }), 7).slice(3), [270, 810, 1800, 1800]);
});

test('a board with nothing new for three days is silent', () => {
  const plan = planning();
  plan.poll(plan.pass(0, 'board')[0], { activeAt: plan.now() });
  plan.poll(plan.pass(71 * HOUR, 'board')[0]);
  assert.equal(plan.health().state, 'healthy');
  plan.poll(plan.pass(2 * HOUR, 'board')[0]);
  assert.equal(plan.health().state, 'silent');
});

test('revisits thin out with age and end, and then the thread is forgotten', () => {
  const plan = planning();
  plan.complete(plan.list('7', 'new')[0]);
  const revisitsByDay = Array.from({ length: 31 }, () => 0);
  for (let step = 0; step < 31 * 144; step++) {
    for (const request of plan.pass(10 * MINUTE, 'thread')) {
      revisitsByDay[Math.floor(step / 144)]++;
      plan.complete(request);
    }
  }
  assert.ok(revisitsByDay[0] >= 10 && revisitsByDay[1] <= 2);
  assert.deepEqual(new Set(revisitsByDay.slice(11)), new Set([0]));
  assert.deepEqual([...plan.context.table('crawl-threads').entries()], []);
});

test('revisits keep to the budget, counted in requests', () => {
  const plan = planning({ revisitsPerHour: 60 });
  for (let i = 0; i < 200; i++) plan.complete(plan.list(String(i), 'new')[0], { requests: 3 });
  let spent = 0;
  for (let minute = 0; minute < 120; minute++) {
    for (const request of plan.pass(MINUTE, 'thread')) {
      spent += 3;
      plan.complete(request, { requests: 3 });
    }
  }
  // Two hours' worth, and the one that a source starts with.
  assert.ok(spent > 150 && spent <= 183, `${spent}`);
});

test('only the task that owns a board polls it', () => {
  const plan = planning();
  plan.context.owns = () => false;
  assert.deepEqual(plan.pass(0, 'board'), []);
});

test('a removed source leaves nothing behind', () => {
  const plan = planning();
  plan.pass(0, 'board');
  plan.complete(plan.list('7', 'new')[0]);
  plan.pass(HOUR, 'thread');
  plan.context.setControl([]);
  plan.pass(1000, 'board');
  assert.equal(plan.context.storedEntries, 0);
  assert.deepEqual(plan.context.outputs.at(-1), health.remove('bbs'));
});
