import assert from 'node:assert/strict';
import { test } from 'node:test';
import { messageKey } from '../../../topics/message-fields.ts';
import { aMessage, inBothSizes, NOON } from '../../rig/stores.ts';

inBothSizes((fresh) => {
  test('the first alert with an id stays, with the message as it was when it matched', async (t) => {
    const stores = await (await fresh(t)).open();
    const alert = {
      id: 'a1',
      rule: '食堂',
      query: '食堂 AND 涨价',
      raisedAt: NOON,
      historic: true,
      message: aMessage({ text: '食堂\0🫣' }),
      titleSpans: [{ start: 0, end: 2 }],
      textSpans: [],
      excerpted: true,
      monitors: ['all'],
    };
    const again = { ...alert, raisedAt: NOON + 1 };
    await stores.alerts.save([alert, again]);
    await stores.alerts.save([again]);
    await stores.messages.save([aMessage({ text: '已编辑', version: 2 })]);
    assert.deepEqual(await Array.fromAsync(stores.alerts.all()), [alert]);
  });

  test('a hotspot shows its latest tick, also after a replay', async (t) => {
    const stores = await (await fresh(t)).open();
    const rising = {
      monitor: 'all',
      id: 'h1',
      title: '食堂涨价',
      renamedFrom: null,
      titleFrom: 'forum/1',
      followedByUser: true,
      muted: false,
      trendFrom: NOON,
      keywords: ['食堂'],
      heat: 1 / 3,
      terms: { messages: 9, weight: 0, influence: 0, level: -4, copies: -1, author: 0, age: -3.667, split: 0 },
      peakHeat: 2.5,
      peakTerms: { messages: 5, weight: 0.5, influence: 0, level: -2, copies: 0, author: 0, age: 0, split: -1 },
      stage: 'rising',
      burst: 1.25,
      forecast: { low: 0.3, heat: 0.4, high: 1.5 },
      followed: 'rule',
      copies: 2,
      trend: [0, 1 / 3],
      count: 9,
      positive: 1,
      negative: 5,
      firstSeenAt: NOON,
      updatedAt: NOON + 1,
      endedAt: null,
      category: '教育/高校',
      mergedInto: null,
    };
    const grown = { ...rising, updatedAt: NOON + 2, count: 10 };
    const merged = { ...grown, endedAt: NOON + 2, mergedInto: 'h0' };
    const elsewhere = { ...rising, monitor: 'campus' };
    for (const batch of [[rising, grown, elsewhere], [merged], [rising]]) await stores.hotspots.save(batch);
    assert.deepEqual(await Array.fromAsync(stores.hotspots.all()), [merged, elsewhere]);
  });

  test("a message's last membership in each monitor stays, over many pages", async (t) => {
    const stores = await (await fresh(t)).open();
    const joined = ['all', 'campus'].flatMap((monitor) =>
      ['a%2F', 'a/b'].flatMap((source) =>
        Array.from({ length: 250 }, (_, n) => ({
          monitor,
          message: messageKey({ source, id: `t/${1000 + n}` }),
          hotspot: 'h1',
        })),
      ),
    );
    const left = { ...joined[0], hotspot: null };
    await stores.memberships.save(joined);
    await stores.memberships.save([{ ...left, hotspot: 'h2' }, left]);
    assert.deepEqual(await Array.fromAsync(stores.memberships.all()), joined.with(0, left));

    for (const version of [2, 1, null]) await stores.memberships.save([{ ...left, hotspot: `v${version}`, version }]);
    assert.deepEqual(await stores.memberships.joinedBy('all', [{ source: 'a%2F', id: 't/1000' }]), ['v2']);
  });
});
