import { logger } from '../../logger.ts';
import type { Connection } from './connection.ts';

const READINGS = 3;
const READ_EVERY_MS = 30_000;
const LOOK_EVERY_MS = 1000;
/** The wall clock and the steady one part by more when the first is set, or when the host has been suspended. */
const STEP_MS = 100;

/** The broker's clock showed `time` at some moment between `sent` and `answered`, which are by `performance.now`. */
export interface Reading {
  readonly time: number;
  readonly sent: number;
  readonly answered: number;
}

/** Kafka has no request for the time, but answers a write to a topic that it stamps with the stamp. */
export function stampOfBroker(connection: Connection, topic: string): Promise<Reading> {
  return connection.ask(async (session) => {
    const leader = await session.leader(topic, 0);
    const topicData = [{ topic, partitions: [{ partition: 0, messages: [{ key: '', value: null }] }] }];
    const sent = performance.now();
    // The record is worth nothing, and waiting for its copies would only blur the reading.
    const { topics } = await leader.produce({ acks: 1, timeout: 20_000, topicData });
    return { time: Number(topics[0]?.partitions[0]?.logAppendTime), sent, answered: performance.now() };
  });
}

const hostOrigin = (): number => Date.now() - performance.now();

/**
 * The host's clock, moved no further than readings of the broker's prove it wrong. So a slow answer never spoils a
 * good clock, and two hosts differ by less than it takes one of them to have a write acknowledged.
 */
export class BrokerClock {
  readonly #ask: () => Promise<Reading>;
  #origin = hostOrigin();
  #latest = 0;
  #read = { at: 0, hostOrigin: 0 };
  #setting: Promise<() => number> | undefined;
  #next: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(ask: () => Promise<Reading>) {
    this.#ask = ask;
  }

  /** The first call waits for the broker. From then on the clock is kept right in the background. */
  set(): Promise<() => number> {
    return (this.#setting ??= this.#adjust().then(
      () => {
        this.#keepRight();
        return () => (this.#latest = Math.max(this.#latest, Math.floor(this.#origin + performance.now())));
      },
      (error: unknown) => {
        this.#setting = undefined;
        throw error;
      },
    ));
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#next);
  }

  #keepRight(): void {
    if (this.#stopped) return;
    this.#next = setTimeout(() => void this.#adjustIfDue().then(() => this.#keepRight()), LOOK_EVERY_MS);
  }

  async #adjustIfDue(): Promise<void> {
    const { at, hostOrigin: before } = this.#read;
    if (performance.now() - at < READ_EVERY_MS && Math.abs(hostOrigin() - before) < STEP_MS) return;
    await this.#adjust().catch((error) => logger.debug({ reason: String(error) }, "Cannot read Kafka's clock"));
  }

  async #adjust(): Promise<void> {
    for (let count = 0; count < READINGS; count++) {
      const { time, sent, answered } = await this.#ask();
      // It is -1 if the broker does not stamp the topic, which `topics check` reports. A stamp is rounded down.
      if (time > 0) this.#origin = Math.min(Math.max(this.#origin, time - answered), time + 1 - sent);
    }
    this.#read = { at: performance.now(), hostOrigin: hostOrigin() };
  }
}
