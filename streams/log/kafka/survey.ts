import { createRequire } from 'node:module';
import type { Broker } from './protocol.ts';

const require = createRequire(import.meta.url);
const Encoder = require('kafkajs/src/protocol/encoder');
const Decoder = require('kafkajs/src/protocol/decoder');
const { createErrorFromCode } = require('kafkajs/src/protocol/error');

/** Each one's bit in a topic's authorized operations. */
const operations = { Read: 3, Write: 4, Describe: 8 };
const UNKNOWN_TOPIC = 3;
const NOT_AUTHORIZED = 29;

export interface TopicState {
  readonly name: string;
  /** Empty if the topic does not exist, or may not be described. */
  readonly partitions: { leader: number; replicas: number; inSync: number }[];
  /** What this user may not do to it. */
  readonly denied: string[];
}

export interface Survey {
  /** Those that are up. */
  readonly brokers: { nodeId: number; host: string; port: number; rack?: string }[];
  readonly controllerId: number;
  readonly topics: Map<string, TopicState>;
}

/** Metadata in version 8. kafkajs stops at 6, which says nothing of rights, and throws at the first missing topic. */
export function survey(broker: Broker, names: string[]): Promise<Survey> {
  // Create no topic, leave out the rights on the cluster, and give those on the topics.
  const encode = (): unknown =>
    new Encoder().writeArray(names).writeBoolean(false).writeBoolean(false).writeBoolean(true);
  const { connectionPool } = broker as unknown as { connectionPool: { send(exchange: object): Promise<Survey> } };
  return connectionPool.send({
    request: { apiKey: 3, apiVersion: 8, apiName: 'Metadata', encode },
    response: { decode, parse: (answer: Survey) => answer },
  });
}

function decode(answer: Buffer): Survey {
  const from = new Decoder(answer);
  const int = (): number => from.readInt32();
  const count = (): number => from.readArray(int).length;

  function partition(): TopicState['partitions'][number] {
    const [_error, _index, leader, _epoch] = [from.readInt16(), int(), int(), int()];
    const [replicas, inSync, _offline] = [count(), count(), count()];
    return { leader, replicas, inSync };
  }

  function topic(): TopicState {
    const [error, name, _internal] = [from.readInt16(), from.readString(), from.readBoolean()];
    const [partitions, allowed] = [from.readArray(partition), int()];
    if (error === NOT_AUTHORIZED) return { name, partitions, denied: Object.keys(operations) };
    if (error !== 0 && error !== UNKNOWN_TOPIC) throw createErrorFromCode(error);
    const denied = Object.entries(operations).flatMap(([operation, bit]) => (allowed & (1 << bit) ? [] : operation));
    // It has just described the topic, so a broker that denies that does not report rights at all.
    return { name, partitions, denied: denied.includes('Describe') ? [] : denied };
  }

  const _throttle = int();
  const brokers = from.readArray(() => ({
    nodeId: int(),
    host: from.readString(),
    port: int(),
    rack: from.readString(),
  }));
  const [_cluster, controllerId] = [from.readString(), int()];
  const topics: TopicState[] = from.readArray(topic);
  return { brokers, controllerId, topics: new Map(topics.map((state) => [state.name, state])) };
}
