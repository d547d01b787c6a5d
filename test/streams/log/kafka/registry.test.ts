import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import avro from 'avsc';
import { parseAddress } from '../../../../streams/log/kafka/address.ts';
import { Connection } from '../../../../streams/log/kafka/connection.ts';
import { publish } from '../../../../streams/log/records.ts';
import { logger } from '../../../../streams/logger.ts';
import { runStages } from '../../../../streams/tasks/run-stages.ts';
import { topology } from '../../../../streams/topology.ts';
import { alerts } from '../../../../topics/alerts.ts';
import { snapshotOf } from '../../../../topics/control.ts';
import { deadLetters } from '../../../../topics/dead-letters.ts';
import { health } from '../../../../topics/health.ts';
import { inbound } from '../../../../topics/inbound.ts';
import { observations } from '../../../../topics/observations.ts';
import { versionsOf } from '../../../../topics/schemas.ts';
import { decode, encode } from '../../../../topics/wire.ts';
import { newTopics, skip, url } from '../../../rig/kafka.ts';
import { caughtUp, readAll, until } from '../../../rig/logs.ts';
import { standInRegistry } from '../../../rig/registry.ts';

logger.level = 'silent';

const typeOf = (schema: string) => avro.Type.forSchema(JSON.parse(schema));
const decoded = async (log, topic) => (await readAll(log, topic)).map(({ value }) => ({ ...decode(topic, value) }));
const state = (source) => ({ source, state: 'silent', reason: null, checkedAt: 1, lastMessageAt: null });

function framed(id: number, body: Buffer) {
  const header = Buffer.alloc(5);
  header.writeUInt32BE(id, 1);
  return Buffer.concat([header, body]);
}

describe('with an outside registry', { skip, concurrency: 3 }, () => {
  test("records carry the registry's ids, and are read with it or without", async (t) => {
    const [topics, registry] = [await newTopics(t), await standInRegistry(t)];
    const without = await topics.open({ partitions: 1 });
    await publish(without, [health.put(state('earlier'))]);
    const log = await topics.open({ registry: registry.url });
    await publish(log, [health.put(state('later'))]);

    const textsOf = (name) =>
      registry.subjects.get(`${topics.prefix}${name}-value`)?.map((id) => registry.schemas[id - 1]);
    assert.deepEqual(
      textsOf('alerts'),
      versionsOf(alerts.records[0]).map(({ text }) => text),
    );
    assert.equal(textsOf('imports'), undefined);

    using connection = new Connection(parseAddress(url), { resend: true });
    const topic = `${topics.prefix}health`;
    const wanted = [{ topic, partitions: [{ partition: 0, fetchOffset: '1', maxBytes: 1000 }] }];
    const { responses } = await connection.ask(async (session) =>
      (await session.leader(topic, 0)).fetch({ replicaId: -1, topics: wanted }),
    );
    const [{ value }] = responses[0].partitions[0].messages;
    const written = typeOf(registry.schemas[value.readUInt32BE(1) - 1]).fromBuffer(value.subarray(5));
    assert.deepEqual({ ...written }, state('later'));

    registry.outage = 503;
    for (const reader of [log, without])
      assert.deepEqual(await decoded(reader, health), ['earlier', 'later'].map(state));
  });

  test("a producer's own schema is fetched, and waited for while the registry is down", async (t) => {
    const [topics, registry] = [await newTopics(t), await standInRegistry(t)];
    const log = await topics.open({ partitions: 1, registry: registry.url });
    const fields = [
      { name: 'tags', type: { type: 'array', items: 'string' } },
      { name: 'id', type: 'long' },
      { name: 'time', type: { type: 'long', logicalType: 'timestamp-micros' } },
      { name: 'likes', type: ['null', 'int'] },
      { name: 'text', type: 'string' },
    ];
    const schema = JSON.stringify({ type: 'record', name: 'com.example.Post', fields });
    const id = registry.register('posts-value', schema);
    const time = Date.UTC(2026, 2, 15);
    const post = typeOf(schema).toBuffer({ tags: [], id: 0, time: time * 1000, likes: 3, text: '食堂涨价' });
    // In place of the empty list and the id: 2^60 + 1, which no number holds.
    const body = Buffer.concat([Buffer.from('00828080808080808020', 'hex'), post.subarray(2)]);
    const own = encode(inbound, {
      ...typeOf(versionsOf(inbound.records[0]).at(-1).text).fromString('{"text":"自己的"}'),
      id: 'own',
    });
    const [registered] = registry.subjects.get(`${topics.prefix}inbound-value`).slice(-1);
    const broken = [
      framed(9999, body),
      framed(2 ** 32 - 1, body),
      // A list of two billion tags, and nothing in it.
      framed(id, Buffer.from('80d0acf30e', 'hex')),
    ];
    const values = [framed(id, body), ...broken, own, framed(registered, own.subarray(5)), '{"id":"json","text":""}'];
    await (await topics.producer()).send({
      topic: `${topics.prefix}inbound`,
      messages: values.map((value) => ({ value })),
    });

    registry.outage = 404;
    const resources = { log, zone: 'UTC', unread: new Set(), control: () => snapshotOf([]) };
    await runStages(
      topology.filter(({ from }) => from === inbound),
      resources,
    );
    await until(() => registry.refused >= 2);
    assert.deepEqual(await decoded(log, deadLetters), []);
    registry.outage = undefined;
    await caughtUp(log, 'inbound');

    const [foreign, ...rest] = await decoded(log, observations);
    assert.partialDeepStrictEqual(foreign, { id: '1152921504606846977', time, likes: 3, text: '食堂涨价' });
    assert.deepEqual(
      rest.map(({ id }) => id),
      ['own', 'own', 'json'],
    );
    assert.deepEqual(
      (await decoded(log, deadLetters)).map(({ value }) => value),
      broken,
    );
  });

  test('a registry that cannot be used says why, and one who may only read can start once it is filled', async (t) => {
    const [topics, registry] = [await newTopics(t), await standInRegistry(t)];
    const open = (url) => topics.open({ partitions: 1, registry: url });
    const refuses = (url, expected) =>
      assert.rejects(open(url), ({ name, message }) => {
        assert.match(`${name}: ${message}`, expected);
        return name === 'Mistake' && !/p@ss|p%40ss|secret/.test(message);
      });
    const asReader = registry.url.replace('writer', 'reader');
    await refuses(registry.url.replace('p%40ss', 'secret'), /Check the user and password/);
    await refuses(registry.url.replace(/\?.*/, ''), /Name its CA/);
    await refuses(registry.url.replace('?ca', '?cafile'), /Only ca, cert and key/);
    await refuses(registry.url.replace('/api', '/elsewhere'), /404.*Check that it is running/);
    await refuses(asReader, /Allow this user/);
    registry.register(`${topics.prefix}health-value`, '"string"');
    await refuses(registry.url, /health-value holds a schema that/);
    registry.subjects.clear();
    await open(registry.url);
    await open(asReader);
  });
});
