import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import kafkajs from 'kafkajs';
import { checkTopics } from '../../../../streams/log/kafka/check.ts';
import { applySettings } from '../../../../streams/log/kafka/upkeep/mend.ts';
import { tingfeng } from '../../../rig/command.ts';
import { newTopics, skip, url } from '../../../rig/kafka.ts';
import { eventually } from '../../../rig/monitor.ts';

const entriesOf = (config) => Object.entries(config).map(([name, value]) => ({ name, value }));

describe('the topics commands', { skip, concurrency: 2 }, () => {
  async function setUp(t, existing: Record<string, [partitions: number, config?: object]>) {
    const { prefix, admin } = await newTopics(t);
    const topics = Object.entries(existing).map(([name, [numPartitions, config = {}]]) => ({
      topic: prefix + name,
      numPartitions,
      configEntries: entriesOf(config),
    }));
    await admin.createTopics({ topics, waitForLeaders: false, timeout: 30_000 });
    const env = { TINGFENG_LOG: url, TINGFENG_PREFIX: prefix, TINGFENG_PARTITIONS: '1' };
    const settings = { log: url, prefix, partitions: 1 };
    return {
      prefix,
      admin,
      settings,
      run: (...args) => tingfeng(['topics', ...args], { env }),
      findings: async (given = {}) =>
        (await checkTopics({ ...settings, ...given })).map(
          ({ level, about, problem }) => `${level} ${about.replaceAll(prefix, '')}: ${problem.split(':')[0]}`,
        ),
    };
  }

  test("an operator's topics are found wanting, and mended with their own choices kept", async (t) => {
    const own = { 'retention.ms': '3600000', 'flush.messages': '7' };
    const { prefix, admin, settings, run, findings } = await setUp(t, { alerts: [1, own], inbound: [5] });
    assert.match((await findings())[0], /^fault .* more: Not there/);
    assert.match((await run('create')).stdout, /intake-changelog/);
    const before = await run('check');
    assert.equal(before.status, 1);
    assert.match(before.stdout, /fault: \S+alerts\n {2}cleanup.policy is delete, and not compact,delete/);
    assert.match(before.stdout, /fault: \S+inbound\n {2}max.message.bytes is 1048588, and not 7340032/);
    assert.match(before.stdout, /warning: \S+inbound\n {2}compression.type is producer/);

    assert.match((await run('apply')).stdout, /alerts: cleanup.policy delete -> compact,delete/);
    const left = ['warning alerts: retention.ms is 3600000, and not 2592000000'];
    await eventually(async () => assert.deepEqual(await findings(), left));
    assert.equal((await run('check')).status, 0);
    await applySettings(settings, { retention: true });
    await eventually(async () => assert.deepEqual(await findings(), []));
    const resource = {
      type: kafkajs.ConfigResourceTypes.TOPIC,
      name: `${prefix}alerts`,
      configNames: ['flush.messages'],
    };
    const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
    assert.equal(resources[0].configEntries[0].configValue, '7');
  });

  test('partitions that disagree and too few copies are found', async (t) => {
    const existing = { observations: [1], 'intake-changelog': [2], desk: [2], messages: [3] };
    const { findings } = await setUp(t, existing);
    const found = await eventually(async () => {
      const all = (await findings({ replicas: 3 })).filter((it) => /partitions|replication/.test(it));
      assert.equal(all.length, 6);
      return all.map((it) => it.replace(/ as in .*/, '')).sort();
    });
    assert.deepEqual(found, [
      'fault desk: The partitions number 2, and not 1',
      'fault intake-changelog: The partitions number 2, and not 1',
      'fault observations, messages, desk, intake-changelog: The replication factor is 1, and not 3',
      'fault the brokers: The replication factor of __consumer_offsets is 1, so losing one broker can stop every stage.',
      'fault the brokers: The replication factor of __transaction_state is 1, so losing one broker can stop every stage.',
      'warning messages: The partitions number 3, and not 1',
    ]);
  });

  test('more copies than brokers are refused, and never quietly fewer', async (t) => {
    const topics = await newTopics(t);
    await assert.rejects(topics.open({ replicas: 3 }), { code: 'too_few_brokers' });
    await assert.rejects(topics.open({ minInSyncReplicas: 2 }), { code: 'too_few_brokers' });
    await assert.rejects(topics.open({ replicas: 1, minInSyncReplicas: 2 }), /must not be more than "replicas"/);
  });
});
