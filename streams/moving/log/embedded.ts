import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { catalogue } from '../../../topics/catalogue.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { LogFile } from '../../log/embedded/log-file.ts';
import { checkCount } from '../part.ts';
import type { LogSource, LogTarget, StateEntry } from './log-ends.ts';

/** One stage's state, from a log's file or from a cache of changelogs. */
export function* stateIn(db: DatabaseSync, stage: string): Iterable<StateEntry> {
  const rows = db.prepare(
    "SELECT * FROM state WHERE shelf >= ?1 || '/' AND shelf < ?1 || '0' ORDER BY shelf, key", // '0' follows '/'
  );
  for (const row of rows.iterate(stage)) {
    const { shelf, key, value, due_at: dueAt } = row as Record<'shelf' | 'key' | 'value', string> & { due_at: number };
    const [, partition, ...table] = shelf.split('/');
    yield { partition: Number(partition), table: table.join('/'), key, value, dueAt };
  }
}

function open(data: string, partitions?: number) {
  const file = join(data, 'log.db');
  const log = new LogFile({ file, partitions });
  const db = new DatabaseSync(file, { readOnly: true });
  return {
    log,
    db,
    partitions: (topic: TopicInfo): number => (topic.singlePartition ? 1 : log.partitions),
    close(this: void): void {
      // The last to close empties the write-ahead log, which a reader cannot.
      db.close();
      log.close();
    },
  };
}

export function embeddedSource(data: string): LogSource {
  const { log, db, partitions, close } = open(data);
  return {
    partitions,
    *records(topic, readers) {
      let position = 0;
      function* upTo(end: number) {
        for (;;) {
          const batch = log
            .table(topic)
            .readAfter(position)
            .filter(({ offset }) => offset <= end);
          const last = batch.at(-1);
          if (!last) return;
          position = last.offset;
          yield batch;
        }
      }
      for (const stage of readers.toSorted((a, b) => log.committed(a.name, topic) - log.committed(b.name, topic))) {
        yield* upTo(log.committed(stage.name, topic));
        yield stage;
      }
      yield* upTo(Infinity);
    },
    state: ({ name }) => stateIn(db, name),
    [Symbol.dispose]: close,
  };
}

/** For a folder that has no log yet. */
export function embeddedTarget(data: string, count: number): LogTarget {
  const { log, db, partitions, close } = open(data, count);
  const given = { records: 0, entries: 0 };
  return {
    partitions,
    async append(records) {
      log.write(records);
      given.records += records.length;
    },
    place: async ({ name, from }) => log.commit(name, from, log.table(from).end(), []),
    async keep({ name }, entries) {
      log.write([], () => {
        for (const [partition, share] of Map.groupBy(entries, ({ partition }) => partition))
          log.state(name, partition).apply(share);
      });
      given.entries += entries.length;
    },
    async verify() {
      const records = catalogue.reduce((sum, topic) => sum + log.table(topic).end(), 0);
      checkCount('The log', given.records, records);
      checkCount('The state', given.entries, Number(db.prepare('SELECT count(*) AS count FROM state').get()?.count));
    },
    [Symbol.asyncDispose]: async () => close(),
  };
}
