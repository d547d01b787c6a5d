import type { ITopicConfig, Broker as PublicBroker, Cluster as PublicCluster, TopicOffsets } from 'kafkajs';

/** The layer under kafkajs's clients, as far as it is used here. Its own typings leave these parts out. */
export interface Cluster extends Omit<PublicCluster, 'findBroker' | 'findControllerBroker'> {
  findBroker(node: { nodeId: string }): Promise<Broker>;
  findControllerBroker(): Promise<Broker>;
}

export interface ProducerId {
  readonly producerId: number;
  readonly producerEpoch: number;
}

type InTransaction<Request> = Request & ProducerId & { transactionalId: string };

export interface Broker extends Omit<PublicBroker, 'fetch' | 'produce' | 'describeGroups'> {
  fetch(...request: Parameters<PublicBroker['fetch']>): Promise<{ responses: { partitions: Fetched[] }[] }>;
  produce(...request: Parameters<PublicBroker['produce']>): Promise<{
    topics: { topicName: string; partitions: { partition: number; baseOffset: string; logAppendTime: string }[] }[];
  }>;
  listOffsets(request: {
    isolationLevel: number;
    topics: { topic: string; partitions: { partition: number; timestamp: number }[] }[];
  }): Promise<{ responses: TopicOffsets[] }>;
  createTopics(request: { topics: ITopicConfig[]; timeout: number }): Promise<unknown>;
  describeGroups(request: { groupIds: string[] }): Promise<{
    groups: { members: { memberId: string; memberAssignment: Buffer }[] }[];
  }>;
  findGroupCoordinator(request: {
    groupId: string;
    coordinatorType: number;
  }): Promise<{ coordinator: { nodeId: string } }>;
  initProducerId(request: { transactionalId?: string; transactionTimeout: number }): Promise<ProducerId>;
  addPartitionsToTxn(request: InTransaction<{ topics: { topic: string; partitions: number[] }[] }>): Promise<unknown>;
  addOffsetsToTxn(request: InTransaction<{ groupId: string }>): Promise<unknown>;
  txnOffsetCommit(request: InTransaction<{ groupId: string; topics: TopicOffsets[] }>): Promise<unknown>;
  endTxn(request: InTransaction<{ transactionResult: boolean }>): Promise<unknown>;
}

/** One partition's answer to a fetch, with transaction markers and aborted records still in it. */
export interface Fetched {
  readonly lastStableOffset: string;
  readonly abortedTransactions: { producerId: string; firstOffset: string }[];
  readonly messages: {
    offset: string;
    timestamp: string;
    key: Buffer | null;
    value: Buffer | null;
    isControlRecord: boolean;
    batchContext: { producerId: string; inTransaction: boolean; firstOffset: string; lastOffsetDelta: number };
  }[];
}

export const READ_UNCOMMITTED = 0;
export const READ_COMMITTED = 1;

export interface KafkaFailure extends Error {
  /** The protocol's name for it. Absent if the broker did not answer. */
  readonly type?: string;
  readonly retriable?: boolean;
}

/** What went wrong, under the errors that kafkajs wraps round it. */
export function causeOf(error: unknown): KafkaFailure {
  const failure = error as KafkaFailure;
  return failure.cause instanceof Error ? causeOf(failure.cause) : failure;
}
