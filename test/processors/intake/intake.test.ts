import assert from 'node:assert/strict';
import { test } from 'node:test';
import { digests } from '../../../topics/digests.ts';
import { messages, rejected } from '../../../topics/messages.ts';
import { driver } from '../../rig/driver.ts';

const complaint = '二食堂的套餐又涨价了，分量还比上学期少，后勤能不能给个说法';
const advert = '刷单兼职日赚500，无需押金，加微信 abc12345 立即领取，名额有限';

test('a message sent twice is one message, and an edit or a new like count updates it', async () => {
  await using monitor = await driver();
  await monitor.send([
    { id: '1', text: complaint },
    { id: '1', text: complaint },
  ]);
  await monitor.restart();
  await monitor.send([{ id: '1', text: complaint }]);
  await monitor.send([{ id: '1', text: complaint, likes: 9 }]);
  await monitor.send([{ id: '1', text: `${complaint}？`, likes: 9 }]);

  const [first, recounted, edited, ...more] = await monitor.messages();
  assert.deepEqual([first.change, recounted.change, edited.change, more], ['new', 'recounted', 'edited', []]);
  assert.ok(first.version < recounted.version && recounted.version < edited.version);
  assert.ok(recounted.weight > first.weight);
  assert.equal(edited.time, first.time, 'a message with no time keeps the one it was first seen at');
});

test('a message that moves between threads stays one message, however many partitions there are', async () => {
  await using monitor = await driver({ partitions: 12, rules: ['食堂'] });
  for (const thread of ['a', 'b', 'c', 'a']) await monitor.send([{ id: '1', thread, text: `${complaint}${thread}` }]);
  assert.deepEqual(
    (await monitor.messages()).map(({ change, thread }) => `${change} ${thread}`),
    ['new a', 'edited b', 'edited c', 'edited a'],
  );
  assert.equal((await monitor.alerts()).length, 1);
});

test('the same id in two sources is two messages', async () => {
  await using monitor = await driver();
  await monitor.send(['甲', '乙'].map((source) => ({ source, id: '1', text: complaint })));
  assert.equal((await monitor.messages()).length, 2);
});

test('an older sighting that arrives late does not undo an edit', async () => {
  await using monitor = await driver();
  await monitor.send([{ id: '1', text: '图书馆今天十点闭馆' }]);
  await monitor.send([{ id: '1', text: '图书馆今天九点闭馆' }], monitor.now() - 60_000);
  assert.deepEqual(
    (await monitor.messages()).map(({ text }) => text),
    ['图书馆今天十点闭馆'],
  );
});

test('a rule alerts once for a message, and for an edit only if it newly matches', async () => {
  await using monitor = await driver({ rules: ['食堂 涨价', '停电'] });
  await monitor.send([{ id: '1', text: complaint }]);
  await monitor.restart();
  await monitor.send([{ id: '1', text: complaint, likes: 3 }]);
  await monitor.send([{ id: '1', text: `${complaint}，宿舍还停电` }]);
  assert.deepEqual(
    (await monitor.alerts()).map(({ rule }) => rule),
    ['食堂 涨价', '停电'],
  );
});

test('a BAD message is kept apart and out of hotspots, and still raises its alert', async () => {
  await using monitor = await driver({ rules: ['押金'] });
  await monitor.send([{ id: '1', text: advert }]);
  assert.deepEqual(await monitor.messages(), []);
  assert.ok((await monitor.read(rejected))[0].keywords.length > 0);
  assert.deepEqual(
    (await monitor.read(digests)).filter(({ kind }) => kind === 'digest'),
    [],
  );
  assert.deepEqual(
    (await monitor.alerts()).map(({ message }) => message.verdict),
    ['BAD'],
  );
});

test('an edit into an advert takes the message out of messages and of its monitors', async () => {
  await using monitor = await driver();
  await monitor.send([{ id: '1', text: complaint }]);
  await monitor.send([{ id: '1', text: advert }]);
  assert.deepEqual((await monitor.entries(messages)).at(-1), { key: 'test/1', value: null });
  const kinds = (await monitor.read(digests)).map(({ kind }) => kind).filter((kind) => kind !== 'tick');
  assert.deepEqual(kinds, ['digest', 'withdrawal']);
});

test('old news alerts quietly, until it is edited to match', async () => {
  await using monitor = await driver({ rules: ['涨价'] });
  const time = '2020-01-01 08:00';
  await monitor.send([
    { id: '1', time, text: complaint },
    { id: '2', time, text: '食堂的面还不错' },
  ]);
  await monitor.send([{ id: '2', time, text: '食堂的面涨价了' }]);
  assert.deepEqual(
    (await monitor.alerts()).map(({ message, historic }) => [message.id, historic]),
    [
      ['1', true],
      ['2', false],
    ],
  );
});

test('a monitor gets only the messages of its sources that match its query', async () => {
  await using monitor = await driver({ monitors: [{ name: '餐饮', sources: ['论坛'], query: '食堂' }] });
  await monitor.send([
    { id: '1', source: '论坛', text: complaint },
    { id: '2', source: '微博', text: complaint },
    { id: '3', source: '论坛', text: '图书馆今天十点闭馆' },
  ]);
  const routed = (await monitor.read(digests)).filter((record) => record.kind === 'digest');
  assert.deepEqual(
    routed.filter(({ monitor }) => monitor === '餐饮').map(({ message }) => message),
    ['论坛/1'],
  );
  assert.equal(routed.filter(({ monitor }) => monitor === 'all').length, 3);
});

test('a rule that is removed stops alerting, and one that is added starts', async () => {
  await using monitor = await driver({ rules: ['涨价'] });
  await monitor.restart({ rules: ['后勤'] });
  await monitor.send([{ text: complaint }]);
  assert.deepEqual(
    (await monitor.alerts()).map(({ rule }) => rule),
    ['后勤'],
  );
});

test('a message is forgotten after a month, and its version still grows if it returns', async () => {
  await using monitor = await driver();
  await monitor.send([{ id: '1', text: complaint }]);
  await monitor.advance({ days: 29 });
  await monitor.send([{ id: '1', text: complaint }]);
  assert.equal((await monitor.messages()).length, 1);
  await monitor.advance({ days: 31 });
  await monitor.send([{ id: '1', text: complaint }]);
  const [first, again] = await monitor.messages();
  assert.equal(again.change, 'new');
  assert.ok(again.version > first.version);
});
