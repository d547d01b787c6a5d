import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { aDelivery, aFiling } from '../../rig/filings.ts';
import { inBothSizes, NOON } from '../../rig/stores.ts';

const act = (action, fields = {}) => ({ action, actor: 'li', assignee: null, note: null, ...fields });
const listed = async (inbox, filters, backfill = 'exclude') =>
  (await inbox.list(filters, backfill, { limit: 50 })).items.map(({ notice }) => notice.id);

async function* everyPage(read, limit) {
  for (let page = await read({ limit }); ; page = await read({ limit, cursor: page.next })) {
    yield* page.items;
    if (page.next === null) return;
  }
}

inBothSizes((fresh) => {
  const open = async (t) => (await fresh(t)).open();

  test('a replayed batch undoes nothing, and an escalation adds to what was filed', async (t) => {
    const { inbox, deliveries } = await open(t);
    const notice = { text: `🫣'\\${'长'.repeat(400)}` };
    const first = aFiling('a', notice, { subscribers: ['li'], deliveries: ['d1'] });
    const again = aFiling('a', notice, { subscribers: ['chief'], deliveries: ['d2'], escalatedAt: NOON + 60 });
    await deliveries.save([aDelivery('d2', [], { createdAt: NOON + 60 }), aDelivery('d1')]);
    await inbox.save([first, again]);
    await inbox.act(['a'], act('acknowledge'), NOON + 90);
    const before = await inbox.get('a');
    await inbox.save([first, again]);

    assert.deepEqual(await inbox.get('a'), before);
    assert.deepEqual(before.notice, first.notice);
    assert.deepEqual([before.status, before.escalatedAt], ['acknowledged', NOON + 60]);
    assert.deepEqual(
      before.history.map(({ action }) => action),
      ['escalate', 'acknowledge'],
    );
    assert.deepEqual(
      before.deliveries.map(({ id }) => id),
      ['d1', 'd2'],
    );
    assert.deepEqual(await listed(inbox, { status: 'open' }), []);
    assert.deepEqual(await listed(inbox, { user: 'chief', delivery: 'd1' }), ['a']);
  });

  test('of two who acknowledge at once, one does, and the note of the other is kept', async (t) => {
    const databases = await fresh(t);
    const [one, other] = [(await databases.open()).inbox, (await databases.open()).inbox];
    await one.save([aFiling('a')]);
    const changed = await Promise.all(
      [one, other].map((it) => it.act(['a'], act('acknowledge', { note: '已核实' }), 1)),
    );
    assert.equal(changed.flat().length, 1);
    const { history } = await one.get('a');
    assert.deepEqual(history.map(({ action, note }) => `${action} ${note}`).sort(), [
      'acknowledge 已核实',
      'note 已核实',
    ]);
  });

  test('pages of any mix of filters hold what a plain filter finds, after any actions', async (t) => {
    const { inbox } = await open(t);
    const values = {
      severity: ['info', 'critical'],
      rule: ['食堂', '食堂 ', '长'.repeat(300)],
      source: ['forum', 'Forum'],
      monitor: ['north', 'south'],
      user: ['li', 'wang'],
      assignee: ['li', 'wang'],
      delivery: ['d1', 'd2'],
      status: ['open', 'acknowledged', 'closed'],
    };
    const one = Object.fromEntries(Object.entries(values).map(([name, all]) => [name, fc.constantFrom(...all)]));
    const shape = fc.record({
      ...one,
      monitors: fc.subarray(values.monitor),
      subscribers: fc.subarray(values.user),
      deliveries: fc.subarray(values.delivery),
      backfill: fc.constantFrom(null, null, 'import'),
      raisedAt: fc.constantFrom(1, 35, 36, NOON),
    });
    const alerts = (await fc.sample(shape, { seed: 5, numRuns: 60 })).map((it, at) => ({ ...it, id: `a${at}` }));
    await inbox.save(
      alerts.map(({ id, severity, rule, source, monitors, backfill, raisedAt, subscribers, deliveries }) =>
        aFiling(id, { severity, rule, source, monitors, backfill, raisedAt }, { subscribers, deliveries }),
      ),
    );
    const ids = (name, value) => alerts.filter((it) => it[name] === value).map(({ id }) => id);
    await inbox.act(ids('assignee', 'wang'), act('assign', { assignee: 'li' }), 1);
    for (const assignee of values.user) await inbox.act(ids('assignee', assignee), act('assign', { assignee }), 2);
    await inbox.act([...ids('status', 'closed'), ...ids('status', 'open')], act('close'), 3);
    await inbox.act(ids('status', 'open'), act('reopen'), 4);
    await inbox.act([...ids('status', 'acknowledged'), ...ids('status', 'closed')], act('acknowledge'), 5);

    const has = (it, name) =>
      ({ monitor: it.monitors, delivery: it.deliveries, user: [...it.subscribers, it.assignee] })[name] ?? [it[name]];
    const newestFirst = alerts.toSorted((a, b) => b.raisedAt - a.raisedAt || (a.id < b.id ? 1 : -1));
    const filters = fc
      .shuffledSubarray(Object.keys(one), { maxLength: 3 })
      .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, one[name]]))));
    const lanes = fc.constantFrom('exclude', 'include', 'only');
    const property = fc.asyncProperty(filters, lanes, fc.integer({ min: 1, max: 20 }), async (wanted, lane, limit) => {
      const found = await Array.fromAsync(everyPage((paging) => inbox.list(wanted, lane, paging), limit));
      const expected = newestFirst
        .filter((it) => lane === 'include' || (lane === 'only') === (it.backfill !== null))
        .filter((it) => Object.entries(wanted).every(([name, value]) => has(it, name).includes(value)));
      assert.deepEqual(
        found.map(({ notice }) => notice.id),
        expected.map(({ id }) => id),
      );
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
    assert.deepEqual(await inbox.valuesOf('rule'), ['食堂', '食堂 ']);
  });

  test('a page is not moved by newer alerts, and a story holds its first alert and the copies', async (t) => {
    const { inbox } = await open(t);
    await inbox.save([aFiling('a'), aFiling('b'), aFiling('c')]);
    const { next } = await inbox.list({}, 'exclude', { limit: 1 });
    await inbox.save([aFiling('d', { story: 'a' }), aFiling('e', { story: 'a' })]);
    const { items } = await inbox.list({}, 'exclude', { limit: 5, cursor: next });
    assert.deepEqual(
      items.map(({ notice, copies }) => `${notice.id} ${copies}`),
      ['b 0', 'a 2'],
    );
    assert.deepEqual(await listed(inbox, { story: 'a' }), ['e', 'd', 'a']);
  });

  test('deliveries are listed by channel and by their last state', async (t) => {
    const { deliveries } = await open(t);
    const failed = aDelivery('a', [], { state: 'failed', attempts: 3, error: 'No answer' });
    await deliveries.save([aDelivery('a', [], { state: 'waiting' }), aDelivery('b', [], { channel: 'mail' })]);
    await deliveries.save([aDelivery('a', [], { state: 'retrying' }), aDelivery('c'), failed]);
    // From a sink that was frozen meanwhile.
    await deliveries.save([aDelivery('a', [], { state: 'sending', updatedAt: 1 })]);
    const ids = (filters) =>
      Array.fromAsync(
        everyPage((paging) => deliveries.list(filters, paging), 1),
        ({ id }) => id,
      );
    assert.deepEqual(await deliveries.get('a'), failed);
    assert.deepEqual(await ids({}), ['c', 'b', 'a']);
    assert.deepEqual(await ids({ channel: 'duty' }), ['c', 'a']);
    assert.deepEqual(await ids({ channel: 'duty', state: 'sent' }), ['c']);
    assert.deepEqual(await ids({ state: 'waiting' }), []);
    assert.deepEqual(await deliveries.channels(), ['duty', 'mail']);
  });
});
