import type { DatabaseSync } from 'node:sqlite';
import { Mistake } from '../../../processors/mistake.ts';
import { pulses } from '../../../topics/pulses.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { keepRunning } from '../keep-running.ts';
import type { Consumer, Log, NewRecord, StoredRecord, Subscription } from '../log.ts';
import type { Translator } from '../registry/translator.ts';
import { type Address, parseAddress } from './address.ts';
import { Appender } from './appender.ts';
import { BrokerClock, stampOfBroker } from './broker-clock.ts';
import { changelogOf } from './changelog.ts';
import { Connection } from './connection.ts';
import { followPartition } from './follow.ts';
import { runMember } from './group.ts';
import { edgesOf, positionsOf } from './offsets.ts';
import { approach } from './refusals.ts';
import type { Replication } from './replication.ts';
import { requireRights } from './rights.ts';
import { openStateCache } from './state-cache.ts';
import { catalogueConfigs, changelogConfig, ensureTopics } from './topics.ts';
import type { OutgoingRecord } from './writer.ts';

export interface KafkaOptions extends Replication {
  readonly url: string;
  /** For the topics that have to be created. */
  readonly partitions: number | undefined;
  /** Goes before the name of every topic, group and transactional id. */
  readonly prefix: string;
  /** The URL of an outside schema registry. */
  readonly registry?: string;
  /** A cache of task state, which may be deleted between runs. */
  readonly stateFile: string;
  /** How long a member may be silent before its partitions go to others. */
  readonly sessionMs?: number;
}

const SESSION_MS = 15_000;

export async function openKafkaLog(options: KafkaOptions): Promise<Log> {
  const address = parseAddress(options.url);
  const { prefix, registry: registryUrl } = options;
  const wanted = catalogueConfigs(prefix, options.partitions);
  const names = wanted.map(({ topic }) => topic);
  const counts = await approach(address, async (connection) => {
    await requireRights(connection, prefix, names);
    return ensureTopics(connection, wanted, options);
  });
  const registry = registryUrl
    ? await (await import('../registry/translator.ts')).openTranslator(registryUrl, prefix)
    : undefined;
  return new KafkaLog(address, options, counts, registry);
}

class KafkaLog implements Log {
  readonly #address: Address;
  readonly #options: KafkaOptions;
  readonly #counts: Map<string, number>;
  readonly #registry: Translator | undefined;
  readonly #admin: Connection;
  readonly #appender: Appender;
  readonly #subscriptions = new Set<Subscription>();
  readonly #cache: DatabaseSync;
  readonly #clock: BrokerClock;

  constructor(address: Address, options: KafkaOptions, counts: Map<string, number>, registry?: Translator) {
    this.#address = address;
    this.#options = options;
    this.#counts = counts;
    this.#registry = registry;
    this.#admin = new Connection(address, { resend: true });
    this.#appender = new Appender(address);
    this.#cache = openStateCache(options.stateFile);
    this.#clock = new BrokerClock(() => stampOfBroker(this.#admin, this.#name(pulses.name)));
  }

  partitions(topic: TopicInfo): number {
    const count = this.#counts.get(this.#name(topic.name));
    if (!count) throw new Error(`${topic.name} is not in the catalogue`);
    return count;
  }

  clock(): Promise<() => number> {
    return this.#clock.set();
  }

  append(records: readonly NewRecord[]): Promise<void> {
    return this.#appender.append(records.map(this.#outgoing));
  }

  async consume(given: Consumer): Promise<Subscription> {
    const consumer = this.#registry?.reading(given) ?? given;
    const groupId = this.#name(consumer.group);
    if (consumer.stateful) await this.#ensureChangelog(groupId, consumer.topic);
    const topic = this.#name(consumer.topic.name);
    const job = { address: this.#address, consumer, groupId, topic, cache: this.#cache, outgoing: this.#outgoing };
    const { sessionMs = SESSION_MS } = this.#options;
    return this.#hold([keepRunning({ group: groupId }, (signal) => runMember(job, this.#admin, sessionMs, signal))]);
  }

  async follow(
    topic: TopicInfo,
    from: 'start' | { last: number },
    deliver: (batch: readonly StoredRecord[]) => void,
  ): Promise<Subscription> {
    const results = await Promise.allSettled(
      this.#partitionsOf(topic).map((partition) =>
        followPartition(
          this.#address,
          { topic: this.#name(topic.name), partition },
          from,
          (batch) => deliver(batch.map((record) => ({ ...record, topic }))),
          topic.retention,
        ),
      ),
    );
    const subscription = this.#hold(results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])));
    const failed = results.find((result) => result.status === 'rejected');
    if (!failed) return subscription;
    await subscription.stop();
    throw failed.reason;
  }

  async lag(group: string, topic: TopicInfo): Promise<number> {
    const name = this.#name(topic.name);
    const partitions = this.#partitionsOf(topic);
    const positions = await positionsOf(this.#admin, this.#name(group), name, partitions);
    const ends = await edgesOf(this.#admin, 'end', name, partitions);
    return ends.reduce((sum, end, partition) => sum + Math.max(0, end - (positions[partition] ?? 0)), 0);
  }

  async close(): Promise<void> {
    const stopped = Promise.all([...this.#subscriptions].map((subscription) => subscription.stop()));
    // Nothing needs it in order to stop, and while Kafka is down a member may be waiting on it.
    this.#admin.close();
    this.#clock.stop();
    this.#registry?.close();
    await stopped;
    await this.#appender.close();
    if (this.#cache.isOpen) this.#cache.close();
  }

  async #ensureChangelog(groupId: string, input: TopicInfo): Promise<void> {
    const name = changelogOf(groupId);
    const needed = this.partitions(input);
    const counts = await ensureTopics(this.#admin, [changelogConfig(name, needed)], this.#options);
    if (counts.get(name) === needed) return;
    throw new Mistake(
      'partitions_changed',
      `${this.#name(input.name)} has ${needed} partitions, but its state in ${name} is kept for ${counts.get(name)}. ` +
        'To change the number, start afresh with another "prefix".',
    );
  }

  readonly #outgoing = (record: NewRecord): OutgoingRecord => ({
    ...record,
    ...this.#registry?.outgoing(record),
    topic: this.#name(record.topic.name),
  });

  #name(name: string): string {
    return this.#options.prefix + name;
  }

  #partitionsOf(topic: TopicInfo): number[] {
    return [...Array(this.partitions(topic)).keys()];
  }

  #hold(parts: Subscription[]): Subscription {
    const subscription = {
      stop: async () => {
        await Promise.all(parts.map((part) => part.stop()));
        this.#subscriptions.delete(subscription);
      },
    };
    this.#subscriptions.add(subscription);
    return subscription;
  }
}
