import { EventEmitter } from 'node:events';
import type { DatabaseSync } from 'node:sqlite';

/** Other processes cannot ring, so their records are looked for this often. */
const POLL_MS = 250;

/** Wakes the readers of a topic, on every thread of this process, when it has new records. */
export class Bell {
  readonly #listeners = new EventEmitter().setMaxListeners(0);
  readonly #channel: BroadcastChannel;
  readonly #polling: NodeJS.Timeout;

  constructor(db: DatabaseSync) {
    this.#channel = new BroadcastChannel(`tingfeng:${db.location()}`);
    this.#channel.onmessage = ({ data }) => this.#wake(data as string[]);
    // SQLite keeps each table's last offset here, so one query covers every topic.
    const ends = db.prepare("SELECT group_concat(substr(name, 7) || ' ' || seq) AS ends FROM sqlite_sequence");
    let known = new Set<string>();
    this.#polling = setInterval(() => {
      if (this.#listeners.eventNames().length === 0) return;
      try {
        const found = String(ends.get()?.ends).split(',');
        this.#wake(found.filter((end) => !known.has(end)).map((end) => end.slice(0, end.indexOf(' '))));
        known = new Set(found);
      } catch {
        // The readers meet the same fault, and report it.
        this.#wake(this.#listeners.eventNames() as string[]);
      }
    }, POLL_MS);
  }

  ring(topics: Set<string>): void {
    if (topics.size === 0) return;
    this.#wake(topics);
    this.#channel.postMessage([...topics]);
  }

  /** Call it in the same turn as the read that found nothing. */
  wait(topic: string, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const done = (): void => {
        this.#listeners.off(topic, done);
        signal.removeEventListener('abort', done);
        resolve();
      };
      this.#listeners.on(topic, done);
      signal.addEventListener('abort', done);
    });
  }

  close(): void {
    clearInterval(this.#polling);
    this.#channel.close();
  }

  #wake(topics: Iterable<string>): void {
    for (const topic of topics) this.#listeners.emit(topic);
  }
}
