import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { unescape } from 'node:querystring';
import { SchemaRegistry, SchemaType } from '@kafkajs/confluent-schema-registry';
import type avro from 'avsc';
import { Mistake } from '../../../processors/mistake.ts';
import { readTlsFiles, TLS_PARAMETERS, tlsFilesIn } from '../tls-files.ts';
import { foreignTypeOptions } from './foreign-records.ts';

type Middleware = NonNullable<ConstructorParameters<typeof SchemaRegistry>[0]['middlewares']>[number];
export type RegistryFailure = Error & { status?: number };

const TIMEOUT_MS = 10_000;

const timeLimit: Middleware = () => ({
  prepareRequest: async (next) => (await next()).enhance({ timeout: TIMEOUT_MS }),
});

/** A Confluent-compatible registry at `http[s]://[user:password@]host[:port][/path][?ca=…&cert=…&key=…]`. */
export class RegistryClient {
  /** With no password. */
  readonly address: string;
  readonly #agent: HttpAgent;
  readonly #registry: SchemaRegistry;

  constructor(text: string) {
    const url = URL.parse(text);
    const allowed: readonly string[] = url?.protocol === 'https:' ? TLS_PARAMETERS : [];
    if (!url || url.hash || url.pathname.includes('@') || url.searchParams.keys().some((it) => !allowed.includes(it)))
      throw new Mistake(
        'bad_registry_url',
        'Write the "registry" setting like https://user:password@host:8081?ca=FILE, with the password percent-encoded. ' +
          'Only ca, cert and key may follow the question mark, and only with https.',
      );
    const tls = readTlsFiles(tlsFilesIn(url.searchParams, 'registry'));
    this.address = url.origin + url.pathname.replace(/\/$/, '');
    this.#agent = url.protocol === 'https:' ? new HttpsAgent({ ...tls, keepAlive: true }) : new HttpAgent();
    const auth = url.username ? { username: unescape(url.username), password: unescape(url.password) } : undefined;
    this.#registry = new SchemaRegistry(
      { host: this.address, auth, agent: this.#agent, clientId: 'tingfeng', middlewares: [timeLimit] },
      { [SchemaType.AVRO]: foreignTypeOptions },
    );
  }

  /** Registers it only if it is not there, so a user who may only read can use what another has registered. */
  async idOf(subject: string, schema: string): Promise<number> {
    try {
      return await this.#registry.getRegistryIdBySchema(subject, { type: SchemaType.AVRO, schema });
    } catch (error) {
      // That is what the library makes of a 404.
      if ((error as Error).name !== 'ConfluentSchemaRegistryError') throw error;
    }
    // Its `register` insists on one compatibility level, which is the operator's to choose.
    return (await this.#registry['api'].Subject.register({ subject, body: { schema } })).data().id;
  }

  /** The schema, or why there is none that can be used. It throws if the registry could not say. */
  async typeOf(id: number, knownId: number): Promise<avro.Type | string> {
    const type = await this.#find(id);
    if (type) return type;
    // A proxy may answer 404 for a registry that is down. So it is believed only after a schema has been found.
    await this.#registry['api'].Schema.find({ id: knownId });
    return (await this.#find(id)) ?? 'the registry has no such schema';
  }

  /** Fails the requests under way. */
  close(): void {
    this.#agent.destroy();
  }

  async #find(id: number): Promise<avro.Type | string | undefined> {
    try {
      const type = await this.#registry.getSchema(id);
      return 'typeName' in type ? (type as unknown as avro.Type) : 'it is not Avro';
    } catch (error) {
      const { status, name, message } = error as RegistryFailure;
      if (name === 'ConfluentSchemaRegistryArgumentError') return message;
      if (status !== 404) throw error;
    }
  }
}
