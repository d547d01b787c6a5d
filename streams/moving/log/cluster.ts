import { catalogue } from '../../../topics/catalogue.ts';
import { parseAddress } from '../../log/kafka/address.ts';
import { changelogOf } from '../../log/kafka/changelog.ts';
import { Connection } from '../../log/kafka/connection.ts';
import { edgesOf } from '../../log/kafka/offsets.ts';
import type { KafkaFailure } from '../../log/kafka/protocol.ts';
import { approach } from '../../log/kafka/refusals.ts';
import type { Settings } from '../../settings/settings.ts';
import { topology } from '../../topology.ts';

export const statefulStages = topology.filter(({ stateful }) => stateful);

/** The first contact, which says at once what is wrong with an address or a password. */
export async function greet({ log }: Settings): Promise<void> {
  await approach(parseAddress(log!), (connection) => connection.ask((session) => session.anyBroker()));
}

/** One monitor's topics on Kafka, by their names without the prefix. It creates none. */
export class Cluster {
  readonly connection: Connection;
  readonly #prefix: string;

  constructor({ log, prefix }: Settings) {
    this.connection = new Connection(parseAddress(log!), { resend: true });
    this.#prefix = prefix;
  }

  /** Where each partition ends. A topic that does not exist has none. */
  async endsOf(name: string): Promise<number[]> {
    const topic = this.#prefix + name;
    const count = await this.connection.ask(async (session) => {
      const found = await (await session.anyBroker()).metadata([topic]).catch((error: KafkaFailure) => {
        if (error.type !== 'UNKNOWN_TOPIC_OR_PARTITION') throw error;
      });
      return found?.topicMetadata[0]?.partitionMetadata.length ?? 0;
    });
    return count === 0 ? [] : edgesOf(this.connection, 'end', topic, [...Array(count).keys()]);
  }

  /** Of every topic and every changelog. */
  async allEnds(): Promise<Map<string, number[]>> {
    const ends = new Map<string, number[]>();
    for (const name of [...catalogue.map(({ name }) => name), ...statefulStages.map(({ name }) => changelogOf(name))])
      ends.set(name, await this.endsOf(name));
    return ends;
  }

  [Symbol.dispose](): void {
    this.connection.close();
  }
}
