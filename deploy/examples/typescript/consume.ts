// Keeps a copy of Tingfeng's GOOD messages, and prints each change to it. See docs/topics.md.
import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import { Consumer } from '@platformatic/kafka';

interface Message {
  version: number;
  text: string;
}

const { BROKERS = '', REGISTRY_URL = '', REGISTRY_AUTH = '' } = process.env;
const { TOPIC = 'tingfeng.messages', GROUP = 'example-typescript' } = process.env;
const [username = '', ...password] = REGISTRY_AUTH.split(':');

const registry = new SchemaRegistry({ host: REGISTRY_URL, auth: { username, password: password.join(':') } });
// Not kafkajs, whose consumer lets aborted records through when two aborted transactions overlap.
const consumer = new Consumer({ clientId: GROUP, groupId: GROUP, bootstrapBrokers: BROKERS.split(',') });
const records = await consumer.consume({
  topics: [TOPIC],
  isolationLevel: 1, // read_committed
  // The copy is in memory, so each run reads from the start. With a database, commit after each write.
  mode: 'earliest',
  autocommit: false,
});
const copy = new Map<string, Message>();

for await (const record of records) {
  const key = String(record.key);
  // A tombstone: it was deleted, or is now BAD.
  if (!record.value?.length) {
    if (copy.delete(key)) console.log(JSON.stringify({ key, deleted: true }));
    continue;
  }
  const message: Message = await registry.decode(record.value);
  // Seen already, as after a rebalance.
  if (message.version <= (copy.get(key)?.version ?? -1)) continue;
  copy.set(key, message);
  console.log(JSON.stringify({ key, version: message.version, text: message.text }));
}
