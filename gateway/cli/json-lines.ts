import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Message } from '../../topics/messages.ts';

const FLUSH_AT = 256 * 1024;

export class JsonLinesFile implements Disposable {
  readonly #descriptor: number;
  #unwritten = '';

  constructor(path: string) {
    this.#descriptor = openSync(path, 'w');
  }

  write(value: object): void {
    this.#unwritten += `${JSON.stringify(value)}\n`;
    if (this.#unwritten.length > FLUSH_AT) this.#flush();
  }

  [Symbol.dispose](): void {
    this.#flush();
    closeSync(this.#descriptor);
  }

  #flush(): void {
    writeFileSync(this.#descriptor, this.#unwritten);
    this.#unwritten = '';
  }
}

export function inZone(time: number, timeZone: string): string {
  return Temporal.Instant.fromEpochMilliseconds(time).toString({ timeZone });
}

/** A message as commands print it, which they can also read again. */
export function messageLine(message: Message, zone: string): object {
  const { id, source, board, thread, parent, level, title, text, author, followers, url } = message;
  const { reposts, comments, likes, views, verdict, sentiment, keywords, category, subjects } = message;
  const time = inZone(message.time, zone);
  return {
    id,
    source,
    board,
    thread,
    parent,
    level,
    title,
    text,
    time,
    author,
    followers,
    url,
    reposts,
    comments,
    likes,
    views,
    verdict,
    sentiment,
    keywords,
    category,
    subjects,
  };
}
