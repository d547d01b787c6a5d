import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, type TestContext, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { inbound } from '../../../../topics/inbound.ts';
import { newFolder } from '../../../rig/folder.ts';
import { newTopics, skip } from '../../../rig/kafka.ts';
import { caughtUp, counted, counter, PARTITIONS, stateFileIn, until, upTo, votes } from '../../../rig/logs.ts';

const keys = 'abcdefghij'.split('');
const each = (counts: number[]) => Object.fromEntries(keys.map((key) => [key, counts]));

describe('on Kafka', { skip, concurrency: 3 }, () => {
  test('state comes back from the changelog when the local file is lost or behind', async (t) => {
    const topics = await newTopics(t);
    const [first, second] = [stateFileIn(newFolder()), stateFileIn(newFolder())];
    for (const [round, stateFile] of [first, second, first].entries()) {
      const log = await topics.open({ stateFile });
      await log.append(votes(...keys));
      await log.consume(counter());
      assert.deepEqual(await counted(log), each(upTo(round + 1)));
      await log.close();
    }
  });

  test('a task whose group Kafka has forgotten goes on from the offset in its changelog', async (t) => {
    const topics = await newTopics(t);
    const before = await topics.open();
    await before.append(votes(...keys));
    await before.consume(counter());
    await caughtUp(before);
    await before.close();
    await topics.admin.deleteGroups([`${topics.prefix}counter`]);
    const stray = upTo(PARTITIONS).map((number) => ({ partition: number - 1, key: 'not state', value: 'at all' }));
    await (await topics.producer()).send({ topic: `${topics.prefix}counter-changelog`, messages: stray });

    const log = await topics.open();
    await log.append(votes(...keys));
    await log.consume(counter());
    assert.deepEqual(await counted(log), each([1, 2]));
  });

  test('a local file is not trusted once its topics have been deleted and made again', async (t) => {
    const topics = await newTopics(t);
    const stateFile = stateFileIn(newFolder());
    const old = await topics.open({ stateFile });
    await old.append(votes('a'));
    await old.consume(counter());
    await caughtUp(old);
    await old.close();
    const names = ['inbound', 'alerts', 'counter-changelog'].map((name) => topics.prefix + name);
    await topics.admin.deleteTopics({ topics: names, timeout: 30_000 });
    await until(async () => !(await topics.admin.listTopics()).some((name) => names.includes(name)));

    // Another machine takes the new changelog past the offset that the old file has recorded.
    const other = await topics.open();
    await other.append(votes(...keys.slice(1)));
    await other.consume(counter());
    await caughtUp(other);
    await other.append(votes(...keys.slice(1)));
    await caughtUp(other);
    await other.close();

    const log = await topics.open({ stateFile });
    await log.append(votes('a', 'a'));
    await log.consume(counter());
    assert.deepEqual(await counted(log), each([1, 2]));
  });

  test('a second instance takes a share and then everything, with nothing lost or doubled', async (t) => {
    const topics = await newTopics(t);
    const [first, second] = [await topics.open(), await topics.open()];
    const worked = new Set<string>();
    let rounds = 0;
    const voteUntil = (condition: () => boolean) =>
      until(async () => {
        await second.append(votes(...keys));
        rounds++;
        return condition();
      });

    await first.consume(counter(() => worked.add('first')));
    await voteUntil(() => worked.has('first'));
    await second.consume(counter(() => worked.add('second')));
    await voteUntil(() => worked.has('second'));
    worked.clear();
    await voteUntil(() => worked.size === 2);
    let closed = false;
    first.close().then(() => (closed = true));
    await voteUntil(() => closed);
    assert.deepEqual(await counted(second), each(upTo(rounds)));
  });

  test('an owner that stalls in a batch is replaced, and cannot commit it when it wakes', async (t) => {
    const topics = await newTopics(t);
    const log = await topics.open();
    await log.append(votes('a', 'a'));
    const thaw = new Int32Array(new SharedArrayBuffer(4));
    const stalled = new Worker(new URL('../../../rig/stalling-owner.ts', import.meta.url), {
      workerData: { options: topics.options({ sessionMs: 3000 }), thaw },
      env: { TINGFENG_LOG_LEVEL: 'warn' },
    });
    t.after(() => stalled.terminate());
    await once(stalled, 'message');

    await log.consume(counter());
    await log.append(votes('a'));
    await caughtUp(log);
    Atomics.store(thaw, 0, 1);
    Atomics.notify(thaw, 0);
    stalled.postMessage('close');
    await once(stalled, 'exit');

    await log.append(votes('a'));
    assert.deepEqual(await counted(log), { a: [1, 2, 3, 4] });
  });

  /** What a sink writes that stalls, is replaced by one that takes `missed`, and wakes. */
  async function writtenAround(t: TestContext, stall: 'waiting' | 'writing') {
    const topics = await newTopics(t);
    const log = await topics.open({ partitions: 1 });
    const send = (key: string) => log.append([{ topic: inbound, partition: 0, key, value: Buffer.from('') }]);
    const thaw = new Int32Array(new SharedArrayBuffer(4));
    const dozing = new Worker(new URL('../../../rig/dozing-sink.ts', import.meta.url), {
      workerData: { options: topics.options({ sessionMs: 3000 }), thaw },
    });
    t.after(() => dozing.terminate());
    const said: string[] = [];
    dozing.on('message', (word) => said.push(word));
    await send('first');
    await caughtUp(log, 'sink');
    if (stall === 'waiting') dozing.postMessage('stall');
    else await send('heavy');
    await until(() => said.includes('stalling'));

    await send('missed');
    const open = async () => async () => ({ outputs: [], changes: [] });
    const successor = await log.consume({ group: 'sink', topic: inbound, stateful: false, open });
    await caughtUp(log, 'sink');
    await successor.stop();
    Atomics.store(thaw, 0, 1);
    Atomics.notify(thaw, 0);
    await until(async () => (await send('new'), said.includes('new')));
    return said.slice(said.indexOf('stalling') + 1, said.indexOf('new'));
  }

  test('a sink that stalls while it waits does not write what it had been sent, once it is replaced', async (t) => {
    assert.deepEqual(await writtenAround(t, 'waiting'), []);
  });

  test("a sink that stalls in a batch follows it with what it missed, so that its successor's writes stand", async (t) => {
    assert.deepEqual(await writtenAround(t, 'writing'), ['heavy', 'missed']);
  });

  test('a handler may wait for longer than the session lasts', async (t) => {
    const topics = await newTopics(t);
    const log = await topics.open({ sessionMs: 5000 });
    const members = async () => (await topics.admin.describeGroups([`${topics.prefix}counter`])).groups[0].members;
    const seen: number[] = [];
    await log.append(votes('a'));
    await log.consume(counter(async () => (await sleep(6000), seen.push((await members()).length))));
    assert.deepEqual(await counted(log), { a: [1] });
    assert.deepEqual(seen, [1]);
  });
});
