import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { aMessage, inBothSizes, NOON } from '../../rig/stores.ts';

const sorted = (messages) => messages.toSorted((a, b) => (`${a.source}\n${a.id}` < `${b.source}\n${b.id}` ? -1 : 1));
const everything = async (stores) => sorted(await Array.fromAsync(stores.messages.all()));

const kinds = {
  dms_note: { level: 'post' },
  dms_message: { level: 'reply' },
  dms_comment: { level: 'comment' },
  dms_rejected: { level: 'comment', verdict: 'BAD' },
};

/** Each place that physically holds a message of this source, as `place:id`. */
async function homes(db, source = 'forum') {
  const found = (await db.documents('dms_comment'))
    .filter((c) => c.source === source)
    .map((c) => `dms_comment:${c.id}`);
  for (const table of ['dms_note', 'dms_note_weight', 'dms_message', 'dms_rejected']) {
    for (const { id } of await db.sql(`SELECT id FROM ${table} WHERE source = '${source}'`))
      found.push(`${table}:${id}`);
  }
  return found.sort();
}

const expectedHomes = (home, id = '1') =>
  (home === 'dms_note' ? [home, 'dms_note_weight'] : [home]).map((h) => `${h}:${id}`);

inBothSizes((fresh) => {
  test('an edit that changes the level or verdict leaves the message in exactly one place', async (t) => {
    const db = await fresh(t);
    const stores = await db.open();
    await stores.ready();
    let version = 0;
    for (const from of Object.keys(kinds)) {
      for (const to of Object.keys(kinds)) {
        const [older, newer] = [from, to].map((home) => aMessage({ ...kinds[home], version: ++version }));
        for (const message of [older, newer, older]) await stores.messages.save([message]);
        assert.deepEqual(await stores.messages.get(newer), newer);
        assert.deepEqual(await homes(db), expectedHomes(to), `${from} to ${to}`);
      }
    }
  });

  test('a reply is kept before its post arrives, and an unknown message is null', async (t) => {
    const stores = await (await fresh(t)).open();
    const reply = aMessage({ id: '2', level: 'reply', thread: '1', parent: '1' });
    await stores.messages.save([reply]);
    await stores.messages.save([]);
    assert.equal(await stores.messages.get({ source: 'forum', id: '1' }), null);
    assert.deepEqual(await everything(stores), [reply]);
  });

  test('what is stored depends on neither the order nor the batching of versions', async (t) => {
    const db = await fresh(t);
    const [inOrder, racing] = [await db.open(), await db.open()];
    const version = fc.record({
      id: fc.constantFrom('1', '2', '3'),
      version: fc.integer({ min: 1, max: 4 }),
      observedAt: fc.constantFrom(NOON, NOON + 1),
      level: fc.constantFrom('post', 'reply', 'comment'),
      verdict: fc.constantFrom('GOOD', 'BAD'),
      author: fc.constantFrom('甲', '乙', null),
      followers: fc.constantFrom(0, 7, null),
    });
    const batches = fc.array(fc.array(version, { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 4 });
    let run = 0;
    const property = fc.asyncProperty(batches, async (history) => {
      const source = `run${run++}`;
      const messages = history.map((batch) => batch.map((fields) => aMessage({ ...fields, source })));
      const outcome = async () => ({
        messages: await Promise.all(['1', '2', '3'].map((id) => inOrder.messages.get({ source, id }))),
        users: await db.sql('SELECT * FROM dms_user ORDER BY source, author'),
        homes: await homes(db, source),
      });
      await Promise.all(messages.map((batch, turn) => [inOrder, racing][turn % 2].messages.save(batch)));
      const raced = await outcome();
      for (const message of raced.messages.filter(Boolean)) {
        const versions = messages.flat().flatMap((other) => (other.id === message.id ? other.version : []));
        assert.equal(message.version, Math.max(...versions));
      }

      // A last, BAD version clears each message from its place, and so lets the same keys start again.
      await inOrder.messages.save(['1', '2', '3'].map((id) => aMessage({ source, id, version: 9, verdict: 'BAD' })));
      for (const table of ['dms_entry', 'dms_rejected', 'dms_user']) await db.sql(`DELETE FROM ${table}`);
      for (const message of messages.flat().reverse()) await inOrder.messages.save([message]);
      assert.deepEqual(await outcome(), raced);
      await db.sql('DELETE FROM dms_user');
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('two sinks racing over the same messages leave the highest version of each', async (t) => {
    const db = await fresh(t);
    const ids = Array.from({ length: 300 }, (_, id) => String(id));
    const versions = Object.values(kinds).map((kind, turn) =>
      ids.map((id) => aMessage({ ...kind, id, author: id, version: (Number(id) + turn) % 4 })),
    );
    const sinks = await Promise.all(versions.map(() => db.open()));
    await Promise.all(sinks.map((stores) => stores.ready()));
    await Promise.all(sinks.map((stores, n) => stores.messages.save(n % 2 ? versions[n].toReversed() : versions[n])));
    assert.deepEqual(await everything(sinks[0]), sorted(versions.flat().filter(({ version }) => version === 3)));
    assert.equal((await homes(db)).length, 300 + 75);
  });

  test('a replay clears a comment that a failed save left behind', async (t) => {
    const db = await fresh(t);
    const stores = await db.open();
    const comment = aMessage({ level: 'comment' });
    await stores.ready();
    await db.sql('ALTER TABLE dms_user RENAME TO away');
    await assert.rejects(stores.messages.save([comment]), { name: 'Error' });
    await db.sql('ALTER TABLE away RENAME TO dms_user');
    assert.deepEqual(await homes(db), ['dms_comment:1']);
    assert.deepEqual(await everything(stores), []);

    await stores.messages.save([aMessage({ level: 'comment', verdict: 'BAD', version: 2 })]);
    await stores.messages.save([comment]);
    assert.deepEqual(await homes(db), ['dms_rejected:1']);
  });

  test("an author's latest known followers stay when a later message shows none", async (t) => {
    const db = await fresh(t);
    const stores = await db.open();
    await stores.messages.save([aMessage({ id: '2', followers: 5, influence: 2, observedAt: NOON + 1 })]);
    await stores.messages.save([aMessage({ id: '1', followers: 900, influence: 3 })]);
    await stores.messages.save([aMessage({ id: '3', followers: null, influence: 1, observedAt: NOON + 2 })]);
    assert.deepEqual(await db.sql('SELECT author, followers, influence FROM dms_user'), [
      { author: '示例用户', followers: 5, influence: 2 },
    ]);
  });

  test('ids that differ only in case, accents or trailing spaces are different messages', async (t) => {
    const stores = await (await fresh(t)).open();
    const ids = ['a', 'A', 'a ', 'á', 'a\0', 'a\0b', '', '🫣', '😀', '1', '01', '\ufeffa'];
    const messages = ['x', 'X', 'x ', 'x/a', 'x%2Fa'].flatMap((source, n) =>
      ids.map((id) => aMessage({ source, id, author: id, level: n % 2 ? 'post' : 'comment' })),
    );
    await stores.messages.save(messages);
    assert.deepEqual(await everything(stores), sorted(messages));
  });

  test('any text and number comes back as it went in', async (t) => {
    const stores = await (await fresh(t)).open();
    const awkward = fc.constantFrom('\0', '🫣', "'", '"', '\\', '?', '$version', '\ufeff', '\x1a', '\r\n', ' ');
    const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 })) });
    const count = fc.option(fc.oneof(fc.maxSafeNat(), fc.constant(2 ** 53)));
    const time = fc.integer({ min: 0, max: Date.UTC(2200, 11, 31) });
    const share = fc.double({ min: 0, max: 1e9, noNaN: true });
    const fields = fc.record({
      text,
      title: fc.option(text),
      author: fc.option(text),
      board: text,
      url: text,
      keywords: fc.array(text),
      followers: count,
      views: count,
      time,
      observedAt: time,
      version: fc.maxSafeNat(),
      historic: fc.boolean(),
      corrected: fc.boolean(),
      category: fc.constantFrom(null, '教育/高校'),
      subjects: fc.array(text),
      junk: share,
      weight: share,
      influence: share,
    });
    const messages = (await fc.sample(fields, { seed: 1, numRuns: 900 })).map((drawn, n) =>
      aMessage({ ...drawn, ...Object.values(kinds)[n % 4], source: `s${n % 3}`, id: String(n) }),
    );
    await stores.messages.save(messages);
    assert.deepEqual(await everything(stores), sorted(messages));
  });

  test('a batch of messages at every limit, larger than a packet, comes back whole', async (t) => {
    const stores = await (await fresh(t)).open();
    const [source, name, title, url, text] = [100, 200, 2000, 4000, 1e6].map((length) => '🫣'.repeat(length));
    const full = { source, thread: name, parent: name, board: name, author: name, title, url, text };
    const messages = [
      ...['1', '2', '3', '4', name].map((id) => aMessage({ ...full, id })),
      aMessage({ ...full, id: '5', level: 'comment' }),
      aMessage({ id: '6' }),
    ];
    await stores.messages.save(messages);
    assert.deepEqual(await everything(stores), sorted(messages));
  });

  test('a message past a limit is a mistake that names the field, and nothing of its batch is stored', async (t) => {
    const stores = await (await fresh(t)).open();
    const faults = { id: 'x'.repeat(201), text: '字'.repeat(1e6 + 1), author: '\ud83e', views: 2 ** 60, weight: NaN };
    for (const [field, value] of Object.entries(faults)) {
      const batch = [aMessage({ id: '2' }), aMessage({ level: 'comment', [field]: value })];
      await assert.rejects(stores.messages.save(batch), { name: 'Mistake', message: new RegExp(`${field} must`) });
    }
    assert.deepEqual(await everything(stores), []);
  });

  test('a removal keeps the message and the earliest time, until the message is back', async (t) => {
    const stores = await (await fresh(t)).open();
    const removal = { source: 'a/b', id: '1', removedAt: NOON };
    const message = aMessage({ source: 'a/b' });
    await stores.removals.save([{ ...removal, removedAt: NOON + 1 }]);
    await stores.messages.save([message]);
    await stores.removals.save([removal, { ...removal, removedAt: NOON + 2 }]);
    assert.deepEqual(await Array.fromAsync(stores.removals.all()), [removal]);
    assert.deepEqual(await everything(stores), [message]);
    const [back, goneAgain] = [null, NOON + 9].map((removedAt) => ({ ...removal, removedAt }));
    await stores.removals.save([removal, back, goneAgain]);
    assert.deepEqual(await Array.fromAsync(stores.removals.all()), [goneAgain]);
    await stores.removals.save([back]);
    assert.deepEqual(await Array.fromAsync(stores.removals.all()), []);
  });
});
