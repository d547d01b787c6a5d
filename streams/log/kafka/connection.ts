import { setTimeout as sleep } from 'node:timers/promises';
import type { Address } from './address.ts';
import { newCluster } from './client.ts';
import { type Broker, type Cluster, causeOf } from './protocol.ts';

/** How long a request is tried again for, and how long one try may take. */
const PATIENCE_MS = 30_000;
const LONGEST_WAIT_MS = 500;

const coordinatorTypes = { group: 0, transaction: 1 };

/** Sockets to the brokers, and who leads what. After a failure it is dropped whole, so none of it goes stale. */
export class Session {
  readonly #sockets = new AbortController();
  readonly #coordinators = new Map<string, string>();
  readonly #cluster: Cluster;

  constructor(address: Address) {
    this.#cluster = newCluster(address, this.#sockets.signal);
  }

  async anyBroker(): Promise<Broker> {
    await this.#learn([]);
    return this.#cluster.findControllerBroker();
  }

  async leader(topic: string, partition: number): Promise<Broker> {
    await this.#learn([topic]);
    const [nodeId = ''] = Object.keys(this.#cluster.findLeaderForPartitions(topic, [partition]));
    return this.#cluster.findBroker({ nodeId });
  }

  async coordinator(of: keyof typeof coordinatorTypes, id: string): Promise<Broker> {
    let nodeId = this.#coordinators.get(`${of}/${id}`);
    if (nodeId === undefined) {
      const broker = await this.anyBroker();
      ({ nodeId } = (
        await broker.findGroupCoordinator({ groupId: id, coordinatorType: coordinatorTypes[of] })
      ).coordinator);
      this.#coordinators.set(`${of}/${id}`, nodeId);
    }
    return this.#cluster.findBroker({ nodeId });
  }

  end(): void {
    this.#sockets.abort();
  }

  async #learn(topics: string[]): Promise<void> {
    await this.#cluster.connect();
    await this.#cluster.addMultipleTargetTopics(topics);
  }
}

/** A line to the cluster. A broker answers a socket's requests in order, so each waiting reader has its own. */
export class Connection implements Disposable {
  readonly #address: Address;
  readonly #resend: boolean;
  #session: Session | undefined;
  #closed = false;

  /** `resend` says whether a request that got no answer, and so may have been carried out, may be sent again. */
  constructor(address: Address, { resend }: { resend: boolean }) {
    this.#address = address;
    this.#resend = resend;
  }

  /** Tries `request` again while leaders move and coordinators are busy. */
  async ask<T>(request: (session: Session) => Promise<T>): Promise<T> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let wait = 2; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
      if (this.#closed) throw new Error('The connection to Kafka is closed');
      const session = (this.#session ??= new Session(this.#address));
      let silence: Error | undefined;
      try {
        using _ = setTimeout(() => {
          silence = new Error(`Kafka did not answer in ${PATIENCE_MS / 1000} seconds`);
          session.end();
        }, PATIENCE_MS);
        return await request(session);
      } catch (error) {
        const failure = causeOf(silence ?? error);
        // That one only means that the markers of the last transaction are still being written.
        if (failure.type !== 'CONCURRENT_TRANSACTIONS') this.#drop(session);
        const mayPass = failure.type ? failure.retriable : this.#resend;
        if (!mayPass || Date.now() > deadline) throw failure;
      }
      await sleep(wait);
    }
  }

  /** Fails the requests under way. */
  close(): void {
    this.#closed = true;
    this.#session?.end();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #drop(session: Session): void {
    session.end();
    if (this.#session === session) this.#session = undefined;
  }
}
