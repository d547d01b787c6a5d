// Keeps a copy of Tingfeng's GOOD messages, and prints each change to it. See docs/topics.md.
import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import kafkajs from 'kafkajs';

interface Message {
  version: number;
  text: string;
}

const { BROKERS = '', REGISTRY_URL = '', REGISTRY_AUTH = '' } = process.env;
const { TOPIC = 'tingfeng.messages', GROUP = 'example-typescript' } = process.env;
const [username = '', ...password] = REGISTRY_AUTH.split(':');

const registry = new SchemaRegistry({ host: REGISTRY_URL, auth: { username, password: password.join(':') } });
const kafka = new kafkajs.Kafka({ brokers: BROKERS.split(','), logLevel: kafkajs.logLevel.NOTHING });
// This is kafkajs's name for read_committed.
const consumer = kafka.consumer({ groupId: GROUP, readUncommitted: false });
const copy = new Map<string, Message>();

consumer.on(consumer.events.CRASH, ({ payload }) => console.error(payload.error));
process.once('SIGINT', () => void consumer.disconnect());
await consumer.connect();
await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
await consumer.run({
  // The copy is in memory, so each run reads from the start. With a database, commit after each write.
  autoCommit: false,
  async eachMessage({ message: record }) {
    const key = String(record.key);
    // A tombstone: it was deleted, or is now BAD.
    if (record.value === null) {
      if (copy.delete(key)) console.log(JSON.stringify({ key, deleted: true }));
      return;
    }
    const message: Message = await registry.decode(record.value);
    // Seen already, as after a rebalance.
    if (message.version <= (copy.get(key)?.version ?? -1)) return;
    copy.set(key, message);
    console.log(JSON.stringify({ key, version: message.version, text: message.text }));
  },
});
