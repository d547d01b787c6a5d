import { existsSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import type { TopicInfo } from '../../../topics/topic.ts';
import { TopicTable } from '../embedded/topic-table.ts';
import type { StoredRecord } from '../log.ts';
import type { LogView } from './view.ts';

/** Even a reader leaves journals behind, as its own user's files. With none there, nobody has the file open. */
export function peekSqlite(file: string): DatabaseSync {
  const url = pathToFileURL(file);
  if (!existsSync(`${file}-wal`)) url.search = 'immutable=1';
  return new DatabaseSync(url, { readOnly: true, timeout: 5000 });
}

export class EmbeddedView implements LogView {
  readonly #db: DatabaseSync;

  constructor(file: string) {
    this.#db = peekSqlite(file);
  }

  async lag(group: string, topic: TopicInfo): Promise<number> {
    const row = this.#db.prepare('SELECT offset FROM offsets WHERE name = ? AND topic = ?').get(group, topic.name);
    return Math.max(0, (this.#table(topic)?.end() ?? 0) - Number(row?.offset ?? 0));
  }

  async read(
    topic: TopicInfo,
    from: 'start' | { last: number },
    deliver: (record: StoredRecord) => void,
  ): Promise<void> {
    const table = this.#table(topic);
    if (!table) return;
    const end = table.end();
    for (let position = from === 'start' ? 0 : end - from.last; position < end;) {
      const batch = table.readAfter(position);
      position = batch.at(-1)?.offset ?? end;
      for (const record of batch) deliver(record);
    }
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  #table(topic: TopicInfo): TopicTable | undefined {
    const exists = this.#db.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(`topic:${topic.name}`);
    return exists && new TopicTable(this.#db, topic);
  }
}
