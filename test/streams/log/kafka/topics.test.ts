import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import kafkajs from 'kafkajs';
import { logger } from '../../../../streams/logger.ts';
import { alerts } from '../../../../topics/alerts.ts';
import { control } from '../../../../topics/control.ts';
import { inbound } from '../../../../topics/inbound.ts';
import { newTopics, skip } from '../../../rig/kafka.ts';
import { caughtUp, counted, counter, readAll, record, until, upTo, votes } from '../../../rig/logs.ts';

logger.level = 'error';

describe('on Kafka', { skip, concurrency: 3 }, () => {
  test('logs that open at once agree on the partitions, and topics get their retention', async (t) => {
    const topics = await newTopics(t);
    const logs = await Promise.all([2, 3, 4].map((partitions) => topics.open({ partitions })));
    assert.equal(new Set(logs.map((log) => log.partitions(inbound))).size, 1);

    const configNames = ['cleanup.policy', 'retention.ms'];
    async function policyOf(name: string) {
      const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name: topics.prefix + name, configNames };
      const { resources } = await topics.admin.describeConfigs({ resources: [resource], includeSynonyms: false });
      const entries = resources[0].configEntries;
      return configNames.map((wanted) => entries.find(({ configName }) => configName === wanted).configValue);
    }
    assert.deepEqual(await policyOf('inbound'), ['delete', `${7 * 86_400_000}`]);
    assert.deepEqual(await policyOf('control'), ['compact', '-1']);
    assert.deepEqual(await policyOf('hotspots'), ['compact,delete', `${30 * 86_400_000}`]);
  });

  test('records with no key are read in every compression', async (t) => {
    const topics = await newTopics(t);
    const log = await topics.open();
    const producer = await topics.producer();
    const name = `${topics.prefix}inbound`;
    const sent: string[] = [];
    for (const codec of ['gzip', 'snappy', 'lz4', 'zstd']) {
      // This makes the broker compress them, with the codecs of the Java client.
      const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name };
      const configEntries = [{ name: 'compression.type', value: codec }];
      await topics.admin.alterConfigs({ validateOnly: false, resources: [{ ...resource, configEntries }] });
      await until(async () => {
        const { resources } = await topics.admin.describeConfigs({ resources: [resource], includeSynonyms: false });
        return resources[0].configEntries.some(({ configValue }) => configValue === codec);
      });
      const values = upTo(300).map((n) => `${codec} ${n} ${'食堂涨价'.repeat(n)}`);
      await producer.send({ topic: name, messages: values.map((value) => ({ value })) });
      sent.push(...values);
    }
    const read = await readAll(log, inbound);
    assert.deepEqual(
      read.map(({ key, value }) => key + value),
      sent,
    );
  });

  test('aborted records are never seen, and keep neither the lag from 0 nor a follower waiting', async (t) => {
    const topics = await newTopics(t);
    const log = await topics.open();
    const producer = await topics.producer(`${topics.prefix}outsider`);
    for (const ending of ['abort', 'commit', 'abort'] as const) {
      const transaction = await producer.transaction();
      // Four zero bytes are also the key of an abort marker.
      const messages = [ending, '\0\0\0\0', ending].map((key) => ({ key, value: '' }));
      await transaction.send({ topic: `${topics.prefix}inbound`, messages });
      await transaction[ending]();
    }
    await log.consume(counter());
    assert.deepEqual(await counted(log), { commit: [1, 2], '\0\0\0\0': [1] });
    assert.equal((await readAll(log, inbound)).length, 3);
    // It fails while any part of a new broker's offsets is loading, and kafkajs does not ask again.
    let groups = [];
    await until(() =>
      topics.admin.listGroups().then(
        (listed) => (groups = listed.groups),
        () => false,
      ),
    );
    assert.deepEqual(
      groups.map(({ groupId }) => groupId).filter((id) => id.startsWith(topics.prefix)),
      [`${topics.prefix}counter`],
    );
  });

  test('a reader that retention has overtaken goes on from what is left', async (t) => {
    const topics = await newTopics(t);
    const log = await topics.open();
    const [holding, released] = [Promise.withResolvers(), Promise.withResolvers()];
    const [vote] = votes('a');
    await log.append([vote]);
    const hold = (_, signal) => (holding.resolve(undefined), Promise.race([released.promise, once(signal, 'abort')]));
    await log.consume(counter(hold));
    await holding.promise;
    await log.append([vote, vote, vote]);
    const partitions = [{ partition: vote.partition, offset: '3' }];
    await topics.admin.fetchTopicOffsets(`${topics.prefix}inbound`);
    await topics.admin.deleteTopicRecords({ topic: `${topics.prefix}inbound`, partitions });
    released.resolve(undefined);
    await caughtUp(log);
    assert.equal((await readAll(log, alerts)).length, 2);
  });

  test('a record that is too large is refused alone', async (t) => {
    const log = await (await newTopics(t)).open();
    const fine = log.append([record(control, 'fine')]);
    await assert.rejects(log.append([record(control, 'huge', 'x'.repeat(17 << 20))]), { code: 'record_too_large' });
    await fine;
    assert.equal((await readAll(log, control)).length, 1);
  });

  test('state is not used with another number of partitions', async (t) => {
    const topics = await newTopics(t);
    const changelog = { topic: `${topics.prefix}counter-changelog`, numPartitions: 2 };
    await topics.admin.createTopics({ topics: [changelog], waitForLeaders: false, timeout: 30_000 });
    await assert.rejects((await topics.open()).consume(counter()), { code: 'partitions_changed' });
  });
});
