import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sweepsOf } from '../../../streams/retention/sweep.ts';
import { retentionSettings } from '../../../streams/settings/retention-settings.ts';
import { openStories } from '../../../streams/stores/stories.ts';
import { aHotspot } from '../../rig/a-hotspot.ts';
import { aDelivery, aFiling } from '../../rig/filings.ts';
import { aMessage, inBothSizes, NOON } from '../../rig/stores.ts';

const DAY = 86_400_000;
const day = (count) => NOON + count * DAY;
const collected = (id, when, fields = {}) =>
  aMessage({ id, author: id, observedAt: day(when), version: day(when), ...fields });
const idsIn = async (all) => (await Array.fromAsync(all, ({ id }) => id)).sort().join(' ');

/** `forget` stands where search would, to make things happen in the middle of a sweep. */
async function sweep(stores, retention, when, forget = async (_) => {}) {
  for (const slices of sweepsOf(retentionSettings.parse(retention), day(when), { stores, index: { forget } }).values())
    await Array.fromAsync(slices);
}

function anAlert(id, when) {
  const spans = { titleSpans: [], textSpans: [], excerpted: false, monitors: [] };
  return { id, rule: 'r', query: 'r', raisedAt: day(when), historic: false, message: collected(id, when), ...spans };
}

function rankingAt(time, monitor = 'all') {
  const overview = { time, words: [], pairs: [], volume: [], volumeFrom: time, volumeStep: 1000 };
  return { monitor, time, count: 2, positive: 0, negative: 1, hotspots: [], hour: null, week: null, overview };
}

inBothSizes((fresh) => {
  test('nothing goes by default, and with a period no table keeps a row but for corrections and deletions', async (t) => {
    const db = await fresh(t);
    const stores = await db.open();
    const levels = ['post', 'reply', 'comment'];
    const all = Array.from({ length: 700 }, (_, at) =>
      collected(`m${at}`, 0, { level: levels[at % 3], verdict: at % 5 ? 'GOOD' : 'BAD' }),
    );
    await stores.messages.save(all);
    await stores.removals.save([{ source: 'forum', id: 'm1', removedAt: day(0) }]);
    await stores.corrections.save({
      source: 'forum',
      id: 'm2',
      title: null,
      text: '',
      verdict: 'GOOD',
      correctedBy: 'li',
      correctedAt: day(0),
    });
    await stores.deletions.erase([
      { source: 'forum', id: 'm3', wholeThread: false, deletedBy: 'li', deletedAt: day(0) },
    ]);
    const filings = all.slice(0, 250).map(({ id }, at) => {
      const notice = { story: at % 2 ? 'm0' : null, backfill: at % 9 ? null : 'import' };
      return aFiling(id, notice, { subscribers: ['li'], deliveries: ['d'], escalatedAt: at % 4 ? null : day(0) });
    });
    await stores.inbox.save(filings);
    await stores.inbox.act(['m1'], { action: 'acknowledge', actor: 'li', assignee: null, note: '看到了' }, day(0));
    await stores.alerts.save([anAlert('m1', 0), anAlert('never filed', 0)]);
    await stores.deliveries.save([aDelivery('d')]);
    await stores.shortLinks.shorten(['https://forum.example/1'], day(1));
    await stores.hotspots.save([aHotspot({ id: 'a', mergedInto: 'b' }), aHotspot({ id: 'b' })]);
    await stores.memberships.save(
      ['a', 'b'].map((hotspot) => ({ monitor: 'all', message: `forum/unstored ${hotspot}`, hotspot })),
    );
    await stores.rankings.save([rankingAt(day(0)), rankingAt(day(0), 'removed')]);

    const listing = db.places.tables ? 'SHOW TABLES' : `SELECT name FROM sqlite_schema WHERE type = 'table'`;
    const tables = (await db.sql(listing)).flatMap(Object.values).filter((name) => name.startsWith('dms_'));
    const counting = `SELECT ${tables.map((name) => `(SELECT count(*) FROM ${name}) AS ${name}`).join()}`;
    const counts = async () => Object.entries((await db.sql(counting))[0]).filter(([, count]) => count);
    const before = await counts();
    await sweep(stores, undefined, 9999);
    await sweep(stores, '30d', 29);
    assert.deepEqual(await counts(), before);
    await stores.memberships.save([{ monitor: 'all', message: 'forum/withdrawn', hotspot: null }]);
    await sweep(stores, '30d', 32);
    assert.deepEqual(Object.fromEntries(await counts()), { dms_correction: 1, dms_deletion: 1, dms_key: 1 });
    assert.deepEqual(await db.documents('dms_comment'), []);
  });

  test('age counts from collection, by kind, and a message that returns during the sweep stays', async (t) => {
    const db = await fresh(t);
    const stores = await db.open();
    await stores.messages.save([
      collected('old', 0),
      collected('returning', 0, { level: 'comment' }),
      collected('imported', 25, { time: day(-3000) }),
      collected('spam', 25, { verdict: 'BAD' }),
    ]);
    await stores.removals.save([{ source: 'forum', id: 'imported', removedAt: day(0) }]);
    await db.sql(`UPDATE dms_user SET seen_until = NULL WHERE author = 'spam'`);
    await sweep(stores, { messages: '30d', rejected: '7d' }, 40, () =>
      stores.messages.save([collected('returning', 40, { level: 'comment' })]),
    );
    assert.equal(await idsIn(stores.messages.all()), 'imported returning');
    assert.equal(await idsIn(stores.removals.all()), 'imported');
    assert.equal(await idsIn(await db.sql('SELECT author AS id FROM dms_user')), 'imported returning spam');
  });

  test('a sweep that cannot reach search leaves the stores as they are, for the next one', async (t) => {
    const stores = await (await fresh(t)).open();
    await stores.messages.save([collected('old', 0)]);
    await assert.rejects(sweep(stores, '1d', 2, () => Promise.reject(new Error('down'))));
    assert.equal(await idsIn(stores.messages.all()), 'old');
  });

  test('an alert stays while it is assigned and not closed, was lately acted on, or is in a kept delivery', async (t) => {
    const stores = await (await fresh(t)).open();
    const ids = ['assigned', 'closed', 'noted', 'resent', 'untouched'];
    await stores.inbox.save(ids.map((id) => aFiling(id, {}, { deliveries: [id] })));
    await stores.alerts.save(ids.map((id) => anAlert(id, 0)));
    await stores.deliveries.save(ids.map((id) => aDelivery(id, [], { createdAt: day(id === 'resent' ? 20 : 0) })));
    const act = (some, action, when) =>
      stores.inbox.act(some, { action, actor: 'li', assignee: 'li', note: '' }, day(when));
    await act(['assigned', 'closed'], 'assign', 0);
    await act(['closed'], 'close', 0);
    await act(['noted'], 'note', 20);
    await sweep(stores, { alerts: '30d' }, 31);
    assert.equal((await stores.inbox.ids({}, { limit: 9 })).items.sort().join(' '), 'assigned noted resent');
    assert.equal(await idsIn(stores.alerts.all()), 'assigned noted resent');
    assert.equal((await stores.inbox.get('assigned')).history.length, 1);
  });

  test('a merged hotspot lasts while it ties messages to its heir, whose story is told without the messages that went', async (t) => {
    const stores = await (await fresh(t)).open();
    await stores.messages.save([collected('1', 0), collected('2', 30)]);
    await stores.hotspots.save([
      aHotspot({ id: 'part', mergedInto: 'between' }),
      aHotspot({ id: 'between', mergedInto: 'heir' }),
      aHotspot({ id: 'empty', mergedInto: 'heir' }),
      aHotspot({ id: 'heir', updatedAt: day(30) }),
    ]);
    await stores.memberships.save(
      ['1', '2'].map((id) => ({ monitor: 'all', message: `forum/${id}`, hotspot: 'part' })),
    );
    await sweep(stores, '30d', 31);
    assert.equal(await idsIn(await stores.memberships.membersOf('all', 'part')), '2');
    assert.equal(await idsIn(stores.hotspots.all()), 'between heir part');
    await sweep(stores, { messages: '30d' }, 61);
    assert.equal((await openStories(stores).of('all', 'part')).hotspot.id, 'heir');
  });

  test('only the last process to claim the sweep moves its time', async (t) => {
    const { expiry } = await (await fresh(t)).open();
    await expiry.claim('first', day(0));
    await expiry.claim('second', day(999));
    assert.equal(await expiry.advance('first', (time) => time + 1), null);
    assert.equal(await expiry.advance('second', (time) => time + 1), day(0) + 1);
  });
});
