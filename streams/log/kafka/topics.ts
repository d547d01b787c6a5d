import type { ITopicConfig } from 'kafkajs';
import { Mistake } from '../../../processors/mistake.ts';
import { inbound } from '../../../topics/inbound.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { Connection } from './connection.ts';
import type { Broker, KafkaFailure } from './protocol.ts';
import { fewestReplicas, inSyncOf, type Replication, SAFE_REPLICAS } from './replication.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

export const MAX_RECORD_BYTES = 16 * 1024 * 1024;
/** Less, so that whatever another producer writes still fits in a dead letter. */
const MAX_INBOUND_BYTES = 7 * 1024 * 1024;
const BATCH_HEADER_BYTES = 1024;
/** A reader of a compacted topic that is away for longer may miss a deletion. */
export const TOMBSTONE_MS = 7 * DAY;

export function topicConfig(topic: string, numPartitions: number, info: Pick<TopicInfo, 'retention'>): ITopicConfig {
  const { latestOnly, days } = info.retention;
  const entries = {
    'cleanup.policy': latestOnly ? (days ? 'compact,delete' : 'compact') : 'delete',
    'retention.ms': days ? days * DAY : -1,
    'max.message.bytes': info === inbound ? MAX_INBOUND_BYTES : MAX_RECORD_BYTES + BATCH_HEADER_BYTES,
    // The broker unpacks what others compress, so the limit above holds for what a reader must keep in memory.
    'compression.type': 'uncompressed',
    // The segment being written is never compacted, and by default it lasts a week. Retention too removes only whole segments.
    'segment.ms': latestOnly ? HOUR : DAY,
    ...(latestOnly && {
      'segment.bytes': 64 * 1024 * 1024,
      'delete.retention.ms': TOMBSTONE_MS,
      // Or a deleted message would stay until half of its partition was new.
      'max.compaction.lag.ms': DAY,
    }),
  };
  const configEntries = Object.entries(entries).map(([name, value]) => ({ name, value: String(value) }));
  return { topic, numPartitions, configEntries };
}

/** Creates those that are missing, and returns how many partitions each really has. */
export function ensureTopics(
  connection: Connection,
  wanted: ITopicConfig[],
  replication: Replication,
): Promise<Map<string, number>> {
  return connection.ask(async (session) => {
    const broker = await session.anyBroker();
    const found = await Promise.all(wanted.map(({ topic }) => exists(broker, topic)));
    const missing = wanted.filter((_, index) => !found[index]);
    if (missing.length > 0) await create(broker, missing, replication);
    const { topicMetadata } = await broker.metadata(wanted.map(({ topic }) => topic));
    return new Map(topicMetadata.map(({ topic, partitionMetadata }) => [topic, partitionMetadata.length]));
  });
}

/** Asks for fewer copies only when refused. Counting the brokers would miss one that is down just now. */
async function create(broker: Broker, missing: ITopicConfig[], replication: Replication): Promise<void> {
  const fewest = fewestReplicas(replication);
  for (let replicas = replication.replicas ?? Math.max(SAFE_REPLICAS, fewest); replicas >= fewest; replicas--) {
    const inSync = { name: 'min.insync.replicas', value: String(inSyncOf(replicas, replication)) };
    const topics = missing.map(({ configEntries = [], ...topic }) => ({
      ...topic,
      replicationFactor: replicas,
      configEntries: [...configEntries, inSync],
    }));
    try {
      await broker.createTopics({ topics, timeout: 20_000 }).catch(unlessCreatedMeanwhile);
      return;
    } catch (error) {
      if ((error as KafkaFailure).type !== 'INVALID_REPLICATION_FACTOR') throw error;
    }
  }
  throw new Mistake(
    'too_few_brokers',
    `Kafka has too few brokers to keep ${fewest} copies of a topic. Add brokers, or lower "replicas" and "minInSyncReplicas".`,
  );
}

async function exists(broker: Broker, topic: string): Promise<boolean> {
  try {
    await broker.metadata([topic]);
    return true;
  } catch (error) {
    if ((error as KafkaFailure).type === 'UNKNOWN_TOPIC_OR_PARTITION') return false;
    throw error;
  }
}

function unlessCreatedMeanwhile(error: KafkaFailure & { errors?: KafkaFailure[] }): void {
  const failure = (error.errors ?? [error]).find(({ type }) => type !== 'TOPIC_ALREADY_EXISTS');
  if (failure) throw failure;
}
