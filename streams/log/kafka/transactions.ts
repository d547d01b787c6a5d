import type { Connection } from './connection.ts';
import type { Place } from './offsets.ts';
import type { Broker, ProducerId } from './protocol.ts';
import { type OutgoingRecord, Writer } from './writer.ts';

/** A transaction opens only once its batch has been handled, so this does not limit a handler. */
const TRANSACTION_MS = 60_000;

/** The right to commit for one group on one input partition. Only the latest to take it holds it. */
export class Transactions {
  readonly writer: Writer;
  readonly #connection: Connection;
  readonly #groupId: string;
  readonly #input: Place;
  readonly #producer: ProducerId & { transactionalId: string };

  /** Fences the former owner. When it resolves, that owner's last transaction has been finished or aborted. */
  static async take(connection: Connection, groupId: string, input: Place): Promise<Transactions> {
    const transactionalId = `${groupId}-${input.partition}`;
    const { producerId, producerEpoch } = await connection.ask(async (session) => {
      const coordinator = await session.coordinator('transaction', transactionalId);
      return coordinator.initProducerId({ transactionalId, transactionTimeout: TRANSACTION_MS });
    });
    return new Transactions(connection, groupId, input, { transactionalId, producerId, producerEpoch });
  }

  private constructor(
    connection: Connection,
    groupId: string,
    input: Place,
    producer: ProducerId & { transactionalId: string },
  ) {
    this.writer = new Writer(connection, producer);
    this.#connection = connection;
    this.#groupId = groupId;
    this.#input = input;
    this.#producer = producer;
  }

  /** Writes the records and moves the group to `position`, all or nothing. If it throws, either may have happened. */
  async commit(records: readonly OutgoingRecord[], position: number): Promise<void> {
    if (records.length > 0) {
      const topics = [...Map.groupBy(records, ({ topic }) => topic)].map(([topic, share]) => ({
        topic,
        partitions: [...new Set(share.map(({ partition }) => partition))],
      }));
      await this.#tell((coordinator) => coordinator.addPartitionsToTxn({ ...this.#producer, topics }));
      await this.writer.write(records);
    }
    const { topic, partition } = this.#input;
    const ofGroup = { ...this.#producer, groupId: this.#groupId };
    const topics = [{ topic, partitions: [{ partition, offset: String(position) }] }];
    await this.#tell((coordinator) => coordinator.addOffsetsToTxn(ofGroup));
    await this.#connection.ask(async (session) =>
      (await session.coordinator('group', this.#groupId)).txnOffsetCommit({ ...ofGroup, topics }),
    );
    await this.#tell((coordinator) => coordinator.endTxn({ ...this.#producer, transactionResult: true }));
  }

  #tell(request: (coordinator: Broker) => Promise<unknown>): Promise<unknown> {
    return this.#connection.ask(async (session) =>
      request(await session.coordinator('transaction', this.#producer.transactionalId)),
    );
  }
}
