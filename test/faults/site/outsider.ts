import { Consumer } from '@platformatic/kafka';
import { parseAddress } from '../../../streams/log/kafka/address.ts';
import { newClient } from '../../../streams/log/kafka/client.ts';
import { READ_COMMITTED } from '../../../streams/log/kafka/protocol.ts';
import type { Log } from '../../../streams/log/log.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { waitUntil } from './wait.ts';

export interface Raw {
  partition: number;
  key: string;
  value: Buffer | null;
}

/** Someone else's client of the log. */
export interface Outsider {
  write(topic: TopicInfo, records: Raw[]): Promise<unknown>;
  /** Every committed record, by topic, with each partition in order. Call it once, when all writing has ended. */
  readAll(): Promise<Map<string, Raw[]>>;
  close(): Promise<void>;
}

const THE_END = 'the end of the run';

/** Clients that Tingfeng does not use. kafkajs's consumer would let some aborted records through. */
export function kafkaOutsider(url: string, prefix: string, topics: TopicInfo[], partitions: number): Outsider {
  const client = newClient(parseAddress(url));
  const newProducer = () =>
    client.producer({
      createPartitioner:
        () =>
        ({ message }) =>
          message.partition,
    });
  let producer = newProducer();

  async function write(topic: TopicInfo, messages: Raw[]) {
    const used = producer;
    try {
      await used.connect();
      await used.send({ topic: prefix + topic.name, messages });
    } catch (error) {
      // It does not always find a leader that has moved.
      if (producer === used) producer = newProducer();
      await used.disconnect();
      throw error;
    }
  }

  async function readAll() {
    const found = new Map(topics.map(({ name }): [string, Raw[]] => [name, []]));
    const unfinished = new Set<string>();
    for (const topic of topics) {
      const all = [...Array(topic.singlePartition ? 1 : partitions).keys()];
      for (const partition of all) unfinished.add(`${topic.name}/${partition}`);
      const ends = all.map((partition) => ({ partition, key: THE_END, value: null }));
      await waitUntil('Kafka takes a record', () =>
        write(topic, ends).then(
          () => true,
          () => false,
        ),
      );
    }
    const { brokers } = parseAddress(url);
    const consumer = new Consumer({
      clientId: 'verifier',
      groupId: `${prefix}verifier`,
      bootstrapBrokers: brokers,
      retries: 60,
    });
    await using _ = { [Symbol.asyncDispose]: () => consumer.close(true) };
    const records = await consumer.consume({
      topics: topics.map(({ name }) => prefix + name),
      isolationLevel: READ_COMMITTED,
      mode: 'earliest',
      autocommit: false,
      maxWaitTime: 100,
    });
    for await (const { topic, partition, key, value } of records) {
      const name = topic.slice(prefix.length);
      if (String(key) === THE_END) unfinished.delete(`${name}/${partition}`);
      else found.get(name).push({ partition, key: String(key), value: value?.length ? value : null });
      if (unfinished.size === 0) break;
    }
    return found;
  }

  return { write, readAll, close: () => producer.disconnect() };
}

/** The embedded log has no other client. It drops what has been consumed, so this reads along from the start. */
export async function embeddedOutsider(log: Log, topics: TopicInfo[]): Promise<Outsider> {
  const found = new Map(topics.map(({ name }) => [name, new Map<number, Raw>()]));
  for (const topic of topics) {
    const open = async () => async (batch) => {
      for (const record of batch) found.get(topic.name).set(record.offset, record);
      return { outputs: [], changes: [] };
    };
    await log.consume({ group: `verifier-${topic.name}`, topic, stateful: false, paceMs: 2000, open });
  }
  return {
    write: (topic, records) => log.append(records.map((record) => ({ ...record, topic }))),
    async readAll() {
      for (const topic of topics)
        await waitUntil(`${topic.name} is read`, async () => (await log.lag(`verifier-${topic.name}`, topic)) === 0);
      return new Map([...found].map(([name, records]) => [name, [...records.values()]]));
    },
    close: async () => {},
  };
}
