import type { TestContext } from 'node:test';
import kafkajs from 'kafkajs';
import { parseAddress } from '../../streams/log/kafka/address.ts';
import { type KafkaOptions, openKafkaLog } from '../../streams/log/kafka/kafka-log.ts';
import { newFolder } from './folder.ts';
import { PARTITIONS, stateFileIn } from './logs.ts';
import { freshPrefix, testServer } from './servers.ts';

export const { url, skip } = await testServer('kafka');

/** One test's own topics. Each log opened on them is another machine, unless it is given a `stateFile` to share. */
export async function newTopics(t: TestContext) {
  const prefix = freshPrefix();
  // A new broker makes and loads its coordinators on first use. kafkajs waits for that only by the client's own retries.
  const retry = { retries: 100, initialRetryTime: 50, maxRetryTime: 500 };
  const client = new kafkajs.Kafka({
    brokers: parseAddress(url).brokers,
    retry,
    connectionTimeout: 10_000,
    logLevel: kafkajs.logLevel.NOTHING,
  });
  const admin = client.admin();
  await admin.connect();
  // Some of its methods fail until it has learnt who the brokers are.
  await admin.describeCluster();
  t.after(() => admin.disconnect());

  const options = (given: Partial<KafkaOptions> = {}) => ({
    url,
    prefix,
    partitions: PARTITIONS,
    stateFile: stateFileIn(newFolder()),
    ...given,
  });
  return {
    prefix,
    admin,
    options,
    async open(given?: Partial<KafkaOptions>) {
      const log = await openKafkaLog(options(given));
      t.after(() => log.close());
      return log;
    },
    /** Someone else's producer. */
    async producer(transactionalId?: string) {
      const producer = client.producer({ transactionalId, createPartitioner: () => () => 0 });
      await producer.connect();
      t.after(() => producer.disconnect());
      return producer;
    },
  };
}
