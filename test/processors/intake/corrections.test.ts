import assert from 'node:assert/strict';
import { test } from 'node:test';
import { messages, rejected } from '../../../topics/messages.ts';
import { observations } from '../../../topics/observations.ts';
import { driver } from '../../rig/driver.ts';

const complaint = '二食堂的套餐又涨价了，分量还比上学期少，后勤能不能给个说法';
const advert = '刷单兼职日赚500，无需押金，加微信 abc12345 立即领取，名额有限';

async function correct(monitor, message, verdict) {
  await monitor.append([observations.put({ kind: 'correction', message, verdict })]);
  await monitor.advance({ seconds: 1 });
}

/** The ids that a reader of the compacted topic is left with. */
async function idsIn(monitor, topic) {
  const latest = new Map((await monitor.entries(topic)).map(({ key, value }) => [key, value]));
  return [...latest.values()].flatMap((message) => message?.id ?? []);
}

test('a correction outlasts repeats, edits, restarts and months of silence, and raises no alert', async () => {
  await using monitor = await driver({ partitions: 12, rules: ['刷单', '押金 verdict:good NOT 招满'] });
  await monitor.send([{ id: '1', text: advert }]);
  await correct(monitor, (await monitor.read(rejected))[0], 'GOOD');
  await monitor.send([{ id: '1', text: advert }]);
  await monitor.restart();
  await monitor.advance({ days: 90 });
  await monitor.send([{ id: '1', text: advert, likes: 3 }]);
  await monitor.send([{ id: '1', text: `${advert}，招满为止` }]);

  assert.deepEqual(
    (await monitor.messages()).map(({ change, corrected }) => `${change} ${corrected}`),
    ['corrected true', 'recounted true', 'edited true'],
  );
  assert.deepEqual(await idsIn(monitor, rejected), []);
  assert.equal((await monitor.alerts()).length, 1);
});

test('a message leaves its hotspot when it is corrected to BAD, and returns when that is undone', async () => {
  await using monitor = await driver();
  await monitor.send([1, 2, 3, 4, 5].map((n) => ({ id: `${n}`, author: `用户${n}`, text: `${complaint}，第${n}次` })));
  const [first] = await monitor.messages();
  const counts = async () => (await monitor.hotspots()).map(({ count }) => count);
  await correct(monitor, first, 'BAD');
  assert.deepEqual([await counts(), await idsIn(monitor, rejected)], [[4], ['1']]);
  await correct(monitor, first, 'GOOD');
  assert.deepEqual([await counts(), await idsIn(monitor, rejected)], [[5], []]);
});

test('a message leaves its hotspot when a model that learnt from corrections rejects it at a recount', async ({
  mock,
}) => {
  await using monitor = await driver();
  const posts = [1, 2, 3, 4, 5].map((n) => ({ id: `${n}`, author: `用户${n}`, text: `${complaint}，第${n}次` }));
  await monitor.send(posts);
  const classifier = await monitor.resources().classifier();
  mock.method(classifier, 'classify', async () => [{ verdict: 'BAD', junk: 1, sentiment: 'neutral' }]);
  await monitor.send([{ ...posts[0], likes: 3 }]);
  assert.deepEqual([(await monitor.hotspots())[0].count, await idsIn(monitor, rejected)], [4, ['1']]);
});

test('a message that intake has forgotten can still be corrected', async () => {
  await using monitor = await driver();
  await monitor.send([{ id: '1', text: advert }]);
  await monitor.advance({ days: 40 });
  const [stored] = await monitor.read(rejected);
  await correct(monitor, stored, 'GOOD');
  assert.deepEqual([await idsIn(monitor, messages), await idsIn(monitor, rejected)], [['1'], []]);
  assert.ok((await monitor.messages())[0].version > stored.version);
});

test('a correction that an edit overtook does not undo the edit, and applies when the message is next seen', async () => {
  await using monitor = await driver();
  const edited = { id: '1', text: `${advert}！` };
  await monitor.send([{ id: '1', text: advert }]);
  await monitor.send([edited]);
  await correct(monitor, (await monitor.read(rejected))[0], 'GOOD');
  await monitor.send([edited]);
  assert.deepEqual(
    (await monitor.messages()).map(({ change, text }) => [change, text]),
    [['corrected', edited.text]],
  );
});
