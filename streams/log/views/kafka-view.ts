import { addAbortListener } from 'node:events';
import type { MemberDescription } from 'kafkajs';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { Settings } from '../../settings/settings.ts';
import { type Address, parseAddress } from '../kafka/address.ts';
import { Connection } from '../kafka/connection.ts';
import { followPartition } from '../kafka/follow.ts';
import { edgesOf, positionsOf } from '../kafka/offsets.ts';
import type { StoredRecord } from '../log.ts';
import type { LogView } from './view.ts';

export class KafkaView implements LogView {
  readonly #address: Address;
  readonly #prefix: string;
  readonly #connection: Connection;
  readonly #listener: Disposable | undefined;
  #counts: Map<string, number> | undefined;

  constructor({ prefix }: Settings, url: string, signal?: AbortSignal) {
    this.#address = parseAddress(url);
    this.#prefix = prefix;
    this.#connection = new Connection(this.#address, { resend: false });
    this.#listener = signal && addAbortListener(signal, () => this.#connection.close());
  }

  async lag(group: string, topic: TopicInfo): Promise<number> {
    const [name, partitions] = [this.#prefix + topic.name, await this.#partitionsOf(topic)];
    if (partitions.length === 0) return 0;
    const positions = await positionsOf(this.#connection, this.#prefix + group, name, partitions);
    const ends = await edgesOf(this.#connection, 'end', name, partitions);
    return ends.reduce((sum, end, partition) => sum + Math.max(0, end - (positions[partition] ?? 0)), 0);
  }

  async read(
    topic: TopicInfo,
    from: 'start' | { last: number },
    deliver: (record: StoredRecord) => void,
  ): Promise<void> {
    for (const partition of await this.#partitionsOf(topic)) {
      const place = { topic: this.#prefix + topic.name, partition };
      const following = await followPartition(this.#address, place, from, (batch) => {
        for (const record of batch) deliver({ ...record, topic });
      });
      await following.stop();
    }
  }

  /** The address of each member of a group, as the broker sees it. */
  async hostsIn(group: string): Promise<string[]> {
    const groupId = this.#prefix + group;
    const { groups } = await this.#connection.ask(async (session) =>
      (await session.coordinator('group', groupId)).describeGroups({ groupIds: [groupId] }),
    );
    return ((groups[0]?.members ?? []) as MemberDescription[]).map(({ clientHost }) => clientHost.replace(/^\//, ''));
  }

  [Symbol.dispose](): void {
    this.#listener?.[Symbol.dispose]();
    this.#connection.close();
  }

  async #partitionsOf({ name }: TopicInfo): Promise<number[]> {
    this.#counts ??= await this.#connection.ask(async (session) => {
      // No names means all of them.
      const { topicMetadata } = await (await session.anyBroker()).metadata([]);
      return new Map(topicMetadata.map(({ topic, partitionMetadata }) => [topic, partitionMetadata.length]));
    });
    return [...Array(this.#counts.get(this.#prefix + name) ?? 0).keys()];
  }
}
