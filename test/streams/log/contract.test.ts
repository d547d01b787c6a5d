import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { openEmbeddedLog } from '../../../streams/log/embedded/embedded-log.ts';
import { openKafkaLog } from '../../../streams/log/kafka/kafka-log.ts';
import type { Log, StateChange, StateReader } from '../../../streams/log/log.ts';
import { logger } from '../../../streams/logger.ts';
import { alerts } from '../../../topics/alerts.ts';
import { control } from '../../../topics/control.ts';
import { inbound } from '../../../topics/inbound.ts';
import { newFolder } from '../../rig/folder.ts';
import {
  caughtUp,
  counted,
  counter,
  PARTITIONS,
  readAll,
  record,
  stateFileIn,
  until,
  upTo,
  votes,
} from '../../rig/logs.ts';
import { freshPrefix, testServer } from '../../rig/servers.ts';

// Handlers fail here on purpose.
logger.level = 'silent';

const kafka = await testServer('kafka');

const kinds = {
  embedded: {
    skip: false,
    open: async (folder: string) => openEmbeddedLog({ file: join(folder, 'log.db'), partitions: PARTITIONS }),
  },
  Kafka: {
    skip: kafka.skip,
    open: (folder: string, prefix: string) =>
      openKafkaLog({ url: kafka.url, partitions: PARTITIONS, prefix, stateFile: stateFileIn(folder) }),
  },
};

for (const [name, { skip, open }] of Object.entries(kinds)) {
  /** An empty log, and a way to close it and open it again. */
  async function newLog(t: TestContext) {
    const [folder, prefix] = [newFolder(), freshPrefix()];
    let log: Log = await open(folder, prefix);
    t.after(() => log.close());
    async function restart() {
      await log.close();
      return (log = await open(folder, prefix));
    }
    return { log, restart };
  }

  describe(`the ${name} log`, { skip, concurrency: 4 }, () => {
    test('gives back keys, tombstones, empty values and a very long text after a restart', async (t) => {
      const { log, restart } = await newLog(t);
      assert.deepEqual([log.partitions(inbound), log.partitions(control)], [PARTITIONS, 1]);
      const sent = [
        record(control, '食堂', '涨价'),
        record(control, '', ''),
        record(control, 'gone', null),
        record(control, 'long', '风'.repeat(1_048_576)),
      ];
      await log.append([]);
      await log.append(sent);
      const read = await readAll(await restart(), control);
      assert.deepEqual(
        read.map(({ offset: _, timestamp: __, ...rest }) => rest),
        sent,
      );
    });

    test('keeps the order of appends made at once, however large', async (t) => {
      const { log } = await newLog(t);
      const padded = (n: number) => record(inbound, 'k', `${n}`.padEnd(10_000));
      await Promise.all(upTo(10).map((part) => log.append(upTo(50).map((n) => padded((part - 1) * 50 + n)))));
      assert.deepEqual(
        (await readAll(log, inbound)).map(({ value }) => Number(value)),
        upTo(500),
      );
    });

    test('follows from near the end, and goes on delivering until it is stopped', async (t) => {
      const { log } = await newLog(t);
      await log.append(upTo(100).map((n) => record(control, `${n}`)));
      const keys: string[] = [];
      const following = await log.follow(control, { last: 5 }, (batch) => keys.push(...batch.map(({ key }) => key)));
      assert.deepEqual(keys.slice(-5), ['96', '97', '98', '99', '100']);
      assert.ok(keys.length <= 10);

      await log.append([record(control, 'new')]);
      await until(() => keys.at(-1) === 'new');
      await following.stop();
      await log.append([record(control, 'too late')]);
      await readAll(log, control);
      assert.equal(keys.at(-1), 'new');
    });

    test('processes each record once across a restart, in batches of bounded size', async (t) => {
      const { log, restart } = await newLog(t);
      await log.append(votes(...Array(5000).fill('a'), 'b', 'c'));
      assert.equal(await log.lag('counter', inbound), 5002);
      const sizes: number[] = [];
      await log.consume(counter((batch) => sizes.push(batch.length)));
      await caughtUp(log);
      assert.ok(sizes.every((size) => size > 0 && size <= 2000));

      const again = await restart();
      await again.append(votes('a', 'b'));
      await again.consume(counter());
      assert.deepEqual(await counted(again), { a: upTo(5001), b: [1, 2], c: [1] });
    });

    test('restores values, deletions and due times', async (t) => {
      const { log, restart } = await newLog(t);
      let state: StateReader | undefined;
      const keeper = {
        group: 'keeper',
        topic: control,
        stateful: true,
        async open(_: number, opened: StateReader) {
          state = opened;
          return async (batch) => ({ outputs: [], changes: batch.map(({ value }) => JSON.parse(`${value}`)) });
        },
      };
      const changes: StateChange[] = [
        { table: 'outbox', key: 'later', value: '"a b"', dueAt: 20 },
        { table: 'outbox', key: 'sooner', value: '1', dueAt: 0 },
        { table: 'outbox', key: 'sent', value: '2', dueAt: 5 },
        { table: 'outbox', key: 'sent', value: null, dueAt: null },
        { table: 'seen', key: 'sent', value: '3', dueAt: null },
      ];
      await log.append(changes.map((change) => record(control, 'k', JSON.stringify(change))));
      await log.consume(keeper);
      await caughtUp(log, 'keeper', control);

      const again = await restart();
      state = undefined;
      await again.consume(keeper);
      await until(() => state);
      const due = state.due('outbox', 100, 10).map(({ key, value, dueAt }) => [key, value, dueAt]);
      assert.deepEqual(due, [
        ['sooner', '1', 0],
        ['later', '"a b"', 20],
      ]);
      assert.equal(state.get('seen', 'sent'), '3');
    });

    test('drops a handler that throws, and gives its batch to a new one', async (t) => {
      const { log } = await newLog(t);
      let [opened, failures] = [0, 0];
      const failing = counter(() => assert.ok(failures++ >= 2));
      await log.append(votes('a', 'a'));
      await log.consume({ ...failing, open: (...task) => (opened++, failing.open(...task)) });
      assert.deepEqual(await counted(log), { a: [1, 2] });
      assert.ok(opened > PARTITIONS);
    });

    test('tells a waiting handler to stop, and leaves its batch for the next run', async (t) => {
      const { log } = await newLog(t);
      const waiting = Promise.withResolvers();
      await log.append(votes('a'));
      const stuck = await log.consume(
        counter(async (_, signal) => {
          waiting.resolve(undefined);
          await once(signal, 'abort');
          signal.throwIfAborted();
        }),
      );
      await waiting.promise;
      await stuck.stop();
      assert.equal(await log.lag('counter', inbound), 1);
      await log.consume(counter());
      assert.deepEqual(await counted(log), { a: [1] });
    });

    test('rests after a small batch if it is paced, but not within a backlog, nor once it is stopped', async (t) => {
      const { log } = await newLog(t);
      await log.append(votes(...Array(4001).fill('a')));
      const paced = await log.consume({ ...counter(), paceMs: 3_600_000 });
      await caughtUp(log);
      await log.append(votes('a'));
      await log.consume({ ...counter(), group: 'prompt' });
      await caughtUp(log, 'prompt');
      await paced.stop();
      assert.ok((await log.lag('counter', inbound)) > 0);
    });

    test('brings the lag of a second stage to exactly 0, and only once it has seen everything', async (t) => {
      const { log } = await newLog(t);
      let seen = 0;
      await log.consume(counter());
      await log.consume({
        group: 'sink',
        topic: alerts,
        stateful: false,
        open: async () => async (batch) => ((seen += batch.length), { outputs: [], changes: [] }),
      });
      for (const round of upTo(10)) {
        await log.append(votes('a', 'b', 'c', 'd'));
        await caughtUp(log);
        await caughtUp(log, 'sink', alerts);
        assert.equal(seen, 4 * round);
      }
    });
  });
}
