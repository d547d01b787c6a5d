import { Mistake } from '../../../processors/mistake.ts';
import type { Address } from './address.ts';
import { Connection } from './connection.ts';
import { MAX_RECORD_BYTES } from './topics.ts';
import { type OutgoingRecord, sizeOf, Writer } from './writer.ts';

/** Writes outside any transaction. Appends made while a write is under way share the next one. */
export class Appender {
  readonly #connection: Connection;
  #writer: Writer | undefined;
  #waiting: (readonly OutgoingRecord[])[] | undefined;
  #written: Promise<void> = Promise.resolve();

  constructor(address: Address) {
    this.#connection = new Connection(address, { resend: true });
  }

  async append(records: readonly OutgoingRecord[]): Promise<void> {
    // The broker's refusal would fail the other appends of the same write too.
    if (records.some((record) => sizeOf(record) > MAX_RECORD_BYTES))
      throw new Mistake('record_too_large', `A record may hold ${MAX_RECORD_BYTES / 2 ** 20} MB. Shorten or split it.`);
    if (!this.#waiting) {
      const appends: (readonly OutgoingRecord[])[] = [];
      const write = (): Promise<void> => {
        this.#waiting = undefined;
        return this.#write(appends.flat());
      };
      this.#waiting = appends;
      this.#written = this.#written.then(write, write);
    }
    this.#waiting.push(records);
    return this.#written;
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#written]);
    this.#connection.close();
  }

  async #write(records: readonly OutgoingRecord[]): Promise<void> {
    const writer = this.#writer ?? (await this.#newWriter());
    // It is kept only if the write succeeds.
    this.#writer = undefined;
    await writer.write(records);
    this.#writer = writer;
  }

  async #newWriter(): Promise<Writer> {
    const { producerId, producerEpoch } = await this.#connection.ask(async (session) =>
      (await session.anyBroker()).initProducerId({ transactionTimeout: 0 }),
    );
    return new Writer(this.#connection, { producerId, producerEpoch });
  }
}
