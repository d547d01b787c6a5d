import { EventEmitter } from 'node:events';

/** Other processes cannot ring, so a waiter looks again after this long. */
const POLL_MS = 250;

/** Wakes the readers of a topic, on every thread of this process, when it has new records. */
export class Bell {
  readonly #listeners = new EventEmitter().setMaxListeners(0);
  readonly #channel: BroadcastChannel;

  constructor(name: string) {
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => this.#wake(data as Set<string>);
  }

  ring(topics: Set<string>): void {
    if (topics.size === 0) return;
    this.#wake(topics);
    this.#channel.postMessage(topics);
  }

  wait(topic: string, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.#listeners.off(topic, done);
        signal.removeEventListener('abort', done);
        resolve();
      };
      const timer = setTimeout(done, POLL_MS);
      this.#listeners.on(topic, done);
      signal.addEventListener('abort', done);
    });
  }

  close(): void {
    this.#channel.close();
  }

  #wake(topics: Set<string>): void {
    for (const topic of topics) this.#listeners.emit(topic);
  }
}
