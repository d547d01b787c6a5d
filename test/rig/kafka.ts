import type { TestContext } from 'node:test';
import { parseAddress } from '../../streams/log/kafka/address.ts';
import { newClient } from '../../streams/log/kafka/client.ts';
import { Connection } from '../../streams/log/kafka/connection.ts';
import { type KafkaOptions, openKafkaLog } from '../../streams/log/kafka/kafka-log.ts';
import { newFolder } from './folder.ts';
import { PARTITIONS, stateFileIn } from './logs.ts';
import { freshPrefix, testServer } from './servers.ts';

export const { url, skip } = await testServer('kafka');

/** One test's own topics. Each log opened on them is another machine, unless it is given a `stateFile` to share. */
export async function newTopics(t: TestContext) {
  const prefix = freshPrefix();
  const client = newClient(parseAddress(url));
  const admin = client.admin({ retry: { retries: 50 } });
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
      // A new broker makes its coordinators on first use, and kafkajs gives up before they are there.
      using connection = new Connection(parseAddress(url), { resend: true });
      if (transactionalId) await connection.ask((session) => session.coordinator('transaction', transactionalId));
      const producer = client.producer({ transactionalId, createPartitioner: () => () => 0, retry: { retries: 50 } });
      await producer.connect();
      t.after(() => producer.disconnect());
      return producer;
    },
  };
}
