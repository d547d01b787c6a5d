import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { promisify } from 'node:util';
import kafkajs from 'kafkajs';
import { readInbound } from '../../streams/sources/inbound.ts';
import { inbound } from '../../topics/inbound.ts';
import { messages } from '../../topics/messages.ts';
import { versionsOf } from '../../topics/schemas.ts';
import { decode, encode } from '../../topics/wire.ts';
import { newFile } from '../rig/folder.ts';
import { newTopics, skip, url } from '../rig/kafka.ts';
import { readAll } from '../rig/logs.ts';
import { eventually, startMonitor } from '../rig/monitor.ts';
import { example, java, python } from '../rig/outside-clients.ts';

const codecs = ['gzip', 'snappy', 'lz4', 'zstd'];

test('other clients and a monitor on Kafka', { skip }, async (t) => {
  const [topics, ownTopics] = [await newTopics(t), await newTopics(t)];
  const { prefix } = topics;
  // As an operator would make it: the broker then keeps each batch as it was packed.
  const configEntries = [{ name: 'compression.type', value: 'producer' }];
  const byOperator = { topic: `${prefix}inbound`, numPartitions: 2, configEntries };
  await topics.admin.createTopics({ topics: [byOperator], waitForLeaders: false, timeout: 30_000 });
  const [log, ownLog] = [await topics.open({ partitions: 1 }), await ownTopics.open({ partitions: 1 })];
  await using monitor = await startMonitor({ log: url, prefix, partitions: 1, archive: 'off' });
  const [onPython, onJava] = await Promise.all([python(), java()]);
  const schema = versionsOf(inbound.records[0]).at(-1);
  const env = {
    ...process.env,
    BROKERS: url.replace('kafka://', ''),
    REGISTRY_URL: `${monitor.url}/registry`,
    REGISTRY_AUTH: `any:${monitor.token}`,
    SCHEMA_ID: String(schema.id),
    TOPIC: `${prefix}messages`,
  };

  await t.test('the example consumers follow edits and deletions, and see nothing stale or aborted', async (t) => {
    const written = (count) =>
      eventually(async () => {
        const records = (await readAll(log, messages)).filter(({ value }) => value);
        assert.equal(records.length, count);
        return records.map(({ value }) => decode(messages, value));
      });
    await monitor.push([{ source: '论坛', id: 'a', text: '食堂的饭菜这学期又涨价了' }]);
    await written(1);
    await monitor.push([
      { source: '论坛', id: 'a', text: '食堂的饭菜这学期没有涨价' },
      { source: '论坛', id: 'b', text: '宿舍的热水今晚又停了' },
    ]);
    const [first, edited, other] = await written(3);
    const body = JSON.stringify({ messages: [{ source: '论坛', id: 'b' }] });
    const deletion = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    await eventually(async () => assert.equal((await monitor.search('热水')).total, 1));
    assert.ok((await monitor.request('/api/v1/deletions', deletion)).ok);
    await eventually(async () => assert.equal((await readAll(log, messages)).at(-1).value, null));

    async function begin(id, keys) {
      const transaction = await (await topics.producer(prefix + id)).transaction();
      const value = encode(messages, first);
      await transaction.send({ topic: env.TOPIC, messages: keys.map((key) => ({ key, value })) });
      return transaction;
    }
    // One within another, as when a broker fails under several tasks.
    const outer = await begin('outer', ['论坛/aborted-last']);
    await (await begin('inner', ['论坛/aborted-first'])).abort();
    // The next transaction of that id waits until its marker is written.
    await (await begin('inner', ['论坛/a'])).commit();
    await outer.abort();
    await (await begin('outer', ['论坛/last'])).commit();

    async function changesSeenBy([program, ...args]: string[]) {
      const options = { env: { ...env, GROUP: prefix + args.at(-1).split('.').at(-1) } };
      const child = spawn(program, args, options);
      t.after(() => child.kill('SIGKILL'));
      const changes = [];
      const errors = child.stderr.toArray();
      for await (const line of createInterface(child.stdout)) {
        changes.push(JSON.parse(line));
        if (changes.at(-1).key === '论坛/last') return changes;
      }
      throw new Error((await errors).join(''));
    }
    const change = (key, { version, text }) => ({ key: `论坛/${key}`, version, text });
    const deleted = { key: '论坛/b', deleted: true };
    const expected = [change('a', first), change('a', edited), change('b', other), deleted, change('last', first)];
    const commands = [
      [process.execPath, example('typescript/consume.ts')],
      [...onPython, example('python/consume.py')],
      [...onJava, example('java/Consume.java')],
    ];
    assert.deepEqual(await Promise.all(commands.map(changesSeenBy)), [expected, expected, expected]);
  });

  const producers = { python: [...onPython, 'produce.py'], java: [...onJava, 'Produce.java'] };
  for (const [source, [program, ...args]] of Object.entries(producers))
    await t.test(`what ${source} writes is read in every compression, as Avro and as JSON`, async (t) => {
      const targets = [newFile('inbound.avsc', schema.text), `${prefix}inbound`, `${ownTopics.prefix}inbound`];
      await promisify(execFile)(program, [...args, ...targets], {
        env,
        cwd: join(import.meta.dirname, '../rig/producers'),
      });
      const ids = codecs.flatMap((codec) => [`${codec}-avro`, `${codec}-json`]).sort();
      const idsIn = async (log) =>
        (await readAll(log, inbound))
          .map(({ value }) => readInbound(value))
          .filter((message) => message.source === source)
          .map(({ id }) => id)
          .sort((a, b) => a.localeCompare(b));
      const unpackers = [1, 2, 3, 4].map((type) => t.mock.method(kafkajs.CompressionCodecs, `${type}`).mock);
      assert.deepEqual(await idsIn(ownLog), ids);
      assert.ok(unpackers.every((unpacker) => unpacker.callCount() === 0));
      assert.deepEqual(await idsIn(log), ids);
      assert.ok(unpackers.every((unpacker) => unpacker.callCount() > 0));
      await eventually(async () => {
        const { items } = await monitor.search(`source:${source} 图书馆`);
        assert.deepEqual(items.map(({ id }) => id).sort(), ids);
      });
    });
});
