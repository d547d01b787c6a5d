import { addAbortListener } from 'node:events';
import type { MemberDescription } from 'kafkajs';
import { catalogue } from '../../../topics/catalogue.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import type { Settings } from '../../settings/settings.ts';
import { type Address, parseAddress } from '../kafka/address.ts';
import { Connection } from '../kafka/connection.ts';
import { followPartition } from '../kafka/follow.ts';
import { edgesOf, positionsOf } from '../kafka/offsets.ts';
import { approach } from '../kafka/refusals.ts';
import { type Survey, survey } from '../kafka/survey.ts';
import type { StoredRecord } from '../log.ts';
import type { LogView } from './view.ts';

export class KafkaView implements LogView {
  readonly #address: Address;
  readonly #prefix: string;
  readonly #connection: Connection;
  readonly #listener: Disposable | undefined;
  #topics: Survey['topics'] | undefined;

  constructor({ prefix }: Settings, url: string, signal?: AbortSignal) {
    this.#address = parseAddress(url);
    this.#prefix = prefix;
    this.#connection = new Connection(this.#address, { resend: false });
    this.#listener = signal && addAbortListener(signal, () => this.#connection.close());
  }

  /** With what it needs to read topics. If Kafka cannot be used, that is a `Mistake`. */
  static async open(settings: Settings, url: string): Promise<KafkaView> {
    const view = new KafkaView(settings, url);
    const names = catalogue.map(({ name }) => settings.prefix + name);
    ({ topics: view.#topics } = await approach(view.#address, (connection) =>
      connection.ask(async (session) => survey(await session.anyBroker(), names)),
    ));
    return view;
  }

  async lag(group: string, topic: TopicInfo): Promise<number> {
    const [name, partitions] = [this.#prefix + topic.name, this.#partitionsOf(topic)];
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
    for (const partition of this.#partitionsOf(topic)) {
      const place = { topic: this.#prefix + topic.name, partition };
      const following = await followPartition(
        this.#address,
        place,
        from,
        (batch) => {
          for (const record of batch) deliver({ ...record, topic });
        },
        topic.retention,
      );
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

  #partitionsOf({ name }: TopicInfo): number[] {
    return [...(this.#topics?.get(this.#prefix + name)?.partitions.keys() ?? [])];
  }
}
