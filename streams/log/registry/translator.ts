import { inbound } from '../../../topics/inbound.ts';
import { schemaIdOf, withSchemaId } from '../../../topics/wire.ts';
import { logger } from '../../logger.ts';
import { MAX_INBOUND_BYTES } from '../kafka/topics.ts';
import type { Consumer, NewRecord, StoredRecord } from '../log.ts';
import { RegistryClient } from './client.ts';
import { toJson } from './foreign-records.ts';
import { OWN_ID_HEADER } from './own-id.ts';
import { type Ids, registerSchemas } from './register.ts';

export async function openTranslator(url: string, prefix: string): Promise<Translator> {
  const client = new RegistryClient(url);
  return new Translator(client, await registerSchemas(client, prefix));
}

/** Stands at the edge of the Kafka log, so that nothing inside knows of an outside registry. */
export class Translator {
  readonly #client: RegistryClient;
  readonly #ids: Ids;
  /** Tingfeng's own id for each that a record of `inbound` can carry with no need to ask. */
  readonly #known = new Map<number, number>();

  constructor(client: RegistryClient, ids: Ids) {
    this.#client = client;
    this.#ids = ids;
    for (const [own, registered] of ids.get(inbound) ?? []) this.#known.set(own, own).set(registered, own);
  }

  /** What changes in a record on its way to Kafka. `withOwnId` undoes it. */
  outgoing({ topic, value }: NewRecord): { value: Buffer; headers: Record<string, string> } | undefined {
    const own = schemaIdOf(value);
    const id = this.#ids.get(topic)?.get(own ?? -1);
    if (!value || id === undefined) return;
    return { value: withSchemaId(value, id), headers: { [OWN_ID_HEADER]: String(own) } };
  }

  /** If the registry is down, the batch fails before the stage sees it. So it is tried again, and is no dead letter. */
  reading(consumer: Consumer): Consumer {
    if (consumer.topic !== inbound) return consumer;
    return {
      ...consumer,
      open: async (...place) => {
        const handle = await consumer.open(...place);
        return async (batch, signal) => handle(await this.#incoming(batch), signal);
      },
    };
  }

  close(): void {
    this.#client.close();
  }

  async #incoming(batch: readonly StoredRecord[]): Promise<StoredRecord[]> {
    const readers = new Map<number | undefined, (value: Buffer) => Buffer>();
    for (const id of new Set(batch.map(({ value }) => schemaIdOf(value))))
      if (id !== undefined) readers.set(id, await this.#readerOf(id));
    return batch.map((record) => {
      const read = readers.get(schemaIdOf(record.value));
      return read && record.value ? { ...record, value: read(record.value) } : record;
    });
  }

  /** A value that it cannot read is left as it is, for the stage to send to `dead-letters`. */
  async #readerOf(id: number): Promise<(value: Buffer) => Buffer> {
    const own = this.#known.get(id);
    if (own !== undefined) return (value) => withSchemaId(value, own);
    // A registry's ids are signed, and it would not even answer "not found".
    const type = id >= 2 ** 31 ? 'no registry has such an id' : await this.#typeOf(id);
    return (value) => {
      try {
        if (typeof type === 'string') throw new Error(type);
        const json = toJson(type, value);
        if (json.length > MAX_INBOUND_BYTES) throw new Error('the message is too large');
        return json;
      } catch (error) {
        logger.warn({ schema: id, reason: (error as Error).message }, 'Cannot read a record with its schema');
        return value;
      }
    };
  }

  #typeOf(id: number): ReturnType<RegistryClient['typeOf']> {
    const [knownId = 0] = this.#ids.get(inbound)?.values() ?? [];
    return this.#client.typeOf(id, knownId).catch(({ message }: Error) => {
      throw new Error(`Waiting for schema ${id} from the registry at ${this.#client.address} (${message})`);
    });
  }
}
