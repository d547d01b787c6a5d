import type { ITopicConfig } from 'kafkajs';
import { Mistake } from '../../../processors/mistake.ts';
import { catalogue } from '../../../topics/catalogue.ts';
import { inbound } from '../../../topics/inbound.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { Connection } from './connection.ts';
import type { Broker, KafkaFailure } from './protocol.ts';
import { fewestReplicas, inSyncOf, type Replication, SAFE_REPLICAS } from './replication.ts';
import { isDenied } from './rights.ts';
import { survey } from './survey.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

const DEFAULT_PARTITIONS = 12;
export const MAX_RECORD_BYTES = 16 * 1024 * 1024;
/** Less, so that whatever another producer writes still fits in a dead letter. */
export const MAX_INBOUND_BYTES = 7 * 1024 * 1024;
const BATCH_HEADER_BYTES = 1024;
/** A reader of a compacted topic that is away for longer may miss a deletion. */
export const TOMBSTONE_MS = 7 * DAY;

export function topicConfig(
  topic: string,
  numPartitions: number,
  info: Pick<TopicInfo, 'retention' | 'stampedByBroker'>,
): ITopicConfig {
  const { latestOnly, days } = info.retention;
  const entries = {
    'cleanup.policy': latestOnly ? (days ? 'compact,delete' : 'compact') : 'delete',
    'retention.ms': days ? days * DAY : -1,
    'max.message.bytes': info === inbound ? MAX_INBOUND_BYTES : MAX_RECORD_BYTES + BATCH_HEADER_BYTES,
    // The broker unpacks what others compress, so the limit above holds for what a reader must keep in memory.
    'compression.type': 'uncompressed',
    // The segment being written is never compacted, and by default it lasts a week. Retention too removes only whole segments.
    'segment.ms': latestOnly ? HOUR : DAY,
    ...(info.stampedByBroker && { 'message.timestamp.type': 'LogAppendTime' }),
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

/** Each topic of the catalogue, as it is created. */
export function catalogueConfigs(prefix: string, partitions = DEFAULT_PARTITIONS): ITopicConfig[] {
  return catalogue.map((topic) => topicConfig(prefix + topic.name, topic.singlePartition ? 1 : partitions, topic));
}

export function changelogConfig(name: string, partitions: number): ITopicConfig {
  return topicConfig(name, partitions, { retention: { latestOnly: true } });
}

/** Creates those that are missing, and returns how many partitions each really has. */
export async function ensureTopics(
  connection: Connection,
  wanted: ITopicConfig[],
  replication: Replication,
): Promise<Map<string, number>> {
  const names = wanted.map(({ topic }) => topic);
  const counts = await connection.ask(async (session) => {
    const broker = await session.anyBroker();
    const { topics } = await survey(broker, names);
    const missing = wanted.filter(({ topic }) => !topics.get(topic)?.partitions.length);
    if (missing.length === 0) return new Map([...topics].map(([name, { partitions }]) => [name, partitions.length]));
    const refusal = await create(broker, missing, replication);
    if (refusal) return refusal;
    // This fails, and is tried again, until the new partitions have leaders.
    const { topicMetadata } = await broker.metadata(names);
    return new Map(topicMetadata.map(({ topic, partitionMetadata }) => [topic, partitionMetadata.length]));
  });
  // Thrown inside, it would be taken for a lost answer, and tried again.
  if (counts instanceof Mistake) throw counts;
  return counts;
}

/** Asks for fewer copies only when refused. Counting the brokers would miss one that is down just now. */
async function create(broker: Broker, missing: ITopicConfig[], replication: Replication): Promise<Mistake | undefined> {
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
      if (isDenied(error)) return notCreated(missing);
      if ((error as KafkaFailure).type !== 'INVALID_REPLICATION_FACTOR') throw error;
    }
  }
  return new Mistake(
    'too_few_brokers',
    `Kafka has too few brokers to keep ${fewest} copies of a topic. Add brokers, or lower "replicas" and "minInSyncReplicas".`,
  );
}

function notCreated(missing: ITopicConfig[]): Mistake {
  const others = missing.length > 1 ? ` and ${missing.length - 1} more` : '';
  return new Mistake(
    'kafka_denied',
    `Kafka lacks the topic ${missing[0]?.topic}${others}, and does not allow this user to create topics. ` +
      'Run "tingfeng topics create" as a user who may.',
  );
}

function unlessCreatedMeanwhile(error: KafkaFailure & { errors?: KafkaFailure[] }): void {
  const failure = (error.errors ?? [error]).find(({ type }) => type !== 'TOPIC_ALREADY_EXISTS');
  if (failure) throw failure;
}
