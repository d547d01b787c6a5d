import type { StoredRecord } from '../../streams/log/log.ts';
import { logger } from '../../streams/logger.ts';
import type { Monitor } from '../../topics/control.ts';
import { type Message, messages } from '../../topics/messages.ts';
import { decode } from '../../topics/wire.ts';
import { presentExcerpt } from './present.ts';
import type { FeedItem } from './protocol.ts';
import { Shortlist } from './shortlist.ts';

export const FEED_LENGTH = 30;
/** A feed takes a burst of its whole length, and after that this much news at each turn. A flood shows as a sample. */
const NEWS_PER_TURN = 3;
/** How far back a turn looks for news, through an import or for a narrow monitor. */
const TAIL_LENGTH = 500;

interface Feed {
  readonly definition: string;
  readonly covers: (message: Message) => boolean;
  readonly list: Shortlist<FeedItem>;
  allowance: number;
}

const isNews = (message: Message) => message.change === 'new' && !message.historic;

function read({ value, offset }: StoredRecord): Message | null {
  try {
    return value && decode(messages, value);
  } catch (err) {
    logger.warn({ err, offset }, 'The wall passed over a message that cannot be read');
    return null;
  }
}

function scopeOf({ sources }: Monitor): (message: Message) => boolean {
  return (message) => sources.length === 0 || sources.includes(message.source);
}

/** Each monitor's live messages. Records wait undecoded, and a turn reads only as many as it needs. */
export class Feeds {
  #feeds = new Map<string, Feed>();
  #shown = new Set<string>();
  #tail: StoredRecord[] = [];
  /** The latest record of each message that is on show, which must not be lost from the tail. */
  readonly #revisions = new Map<string, StoredRecord>();

  of(monitor: string): readonly FeedItem[] | undefined {
    return this.#feeds.get(monitor)?.list.items;
  }

  /** A monitor whose scope has changed starts afresh. */
  define(monitors: readonly Monitor[]): void {
    this.#feeds = new Map(
      monitors.map((monitor) => {
        const definition = JSON.stringify(monitor);
        const known = this.#feeds.get(monitor.name);
        if (known?.definition === definition) return [monitor.name, known];
        const list = new Shortlist<FeedItem>(FEED_LENGTH);
        return [monitor.name, { definition, covers: scopeOf(monitor), list, allowance: FEED_LENGTH }];
      }),
    );
  }

  /** Takes what the topic already held at the start, where partitions come in no order of time. */
  restore(batch: readonly StoredRecord[]): void {
    for (const record of batch) this.#show(record.key, read(record));
  }

  receive(batch: readonly StoredRecord[]): void {
    for (const record of batch) if (this.#shown.has(record.key)) this.#revisions.set(record.key, record);
    this.#tail = this.#tail.concat(batch).slice(-TAIL_LENGTH);
  }

  turn(): void {
    const feeds = [...this.#feeds.values()];
    for (const feed of feeds) feed.allowance = Math.min(FEED_LENGTH, feed.allowance + NEWS_PER_TURN);
    for (const record of this.#revisions.values()) this.#show(record.key, read(record));

    const taken: [key: string, message: Message | null, takers: Feed[]][] = [];
    for (const record of this.#tail.reverse()) {
      const takers = feeds.filter((feed) => feed.allowance > 0);
      if (takers.length === 0) break;
      const message = read(record);
      if (message && isNews(message)) for (const feed of takers) if (feed.covers(message)) feed.allowance--;
      taken.push([record.key, message, takers]);
    }
    // Oldest first, so that a message's last state is the one that stays.
    for (const [key, message, takers] of taken.reverse()) this.#show(key, message, takers);

    this.#tail = [];
    this.#revisions.clear();
    this.#shown = new Set(feeds.flatMap(({ list }) => list.items.map(({ key }) => key)));
  }

  /** Old, edited and recounted messages take only the room that news leaves, in order of when they were written. */
  #show(key: string, message: Message | null, feeds: Iterable<Feed> = this.#feeds.values()): void {
    for (const { covers, list } of feeds) {
      if (!message || !covers(message)) {
        list.remove(key);
        continue;
      }
      const news = isNews(message);
      const time = news ? message.observedAt : Math.min(message.time, message.observedAt);
      list.offer(key, { news, time }, () => ({
        key,
        ...presentExcerpt({ ...message, titleSpans: [], textSpans: [] }),
      }));
    }
  }
}
