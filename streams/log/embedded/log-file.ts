import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { catalogue } from '../../../topics/catalogue.ts';
import type { TopicInfo } from '../../../topics/topic.ts';
import { openSqlite, transact } from '../../sqlite.ts';
import type { Commit, NewRecord } from '../log.ts';
import { createStateTable, moveValuesOutOfKeys, StateStore } from '../state-store.ts';
import { Bell } from './bell.ts';
import { TopicTable } from './topic-table.ts';

const migrations = [
  `CREATE TABLE layout (partitions INTEGER NOT NULL);
   CREATE TABLE offsets (name TEXT NOT NULL, topic TEXT NOT NULL, offset INTEGER NOT NULL, PRIMARY KEY (name, topic));
   ${createStateTable}`,
  moveValuesOutOfKeys,
];

/** A checkpoint holds up the commit that makes it, so a connection leaves it to others for ten times this long. */
const CHECKPOINT_PAGES = 1000;

export interface EmbeddedOptions {
  readonly file: string;
  /** Fixed when the file is made. One is the fastest. */
  readonly partitions?: number;
  /** For a log that is thrown away afterwards, and so need not reach the disk. */
  readonly scratch?: boolean;
}

/** Records, offsets and task state in one SQLite file, so that one transaction covers them all. */
export class LogFile {
  readonly partitions: number;
  readonly bell: Bell;
  readonly #db: DatabaseSync;
  readonly #tables = new Map<TopicInfo, TopicTable>();
  readonly #sql: Record<'committed' | 'commit' | 'slowest', StatementSync>;

  constructor({ file, partitions = 1, scratch = false }: EmbeddedOptions) {
    const db = openSqlite(file, migrations);
    if (scratch) db.exec('PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF');
    db.exec(`PRAGMA wal_autocheckpoint = ${10 * CHECKPOINT_PAGES}`);
    this.#db = db;
    this.partitions = transact(db, () => {
      for (const topic of catalogue) this.table(topic);
      db.prepare('INSERT INTO layout SELECT ? WHERE NOT EXISTS (SELECT 1 FROM layout)').run(partitions);
      return Number(db.prepare('SELECT partitions FROM layout').get()?.partitions);
    });
    this.#sql = {
      committed: db.prepare('SELECT offset FROM offsets WHERE name = ? AND topic = ?'),
      commit: db.prepare('INSERT OR REPLACE INTO offsets VALUES (?, ?, ?)'),
      slowest: db.prepare('SELECT min(offset) AS offset FROM offsets WHERE topic = ?'),
    };
    this.bell = new Bell(db);
  }

  /** For a connection whose commits nobody waits for. */
  takeOnCheckpoints(): void {
    this.#db.exec(`PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  }

  table(topic: TopicInfo): TopicTable {
    return this.#tables.getOrInsertComputed(topic, () => new TopicTable(this.#db, topic));
  }

  state(group: string, partition: number): StateStore {
    return new StateStore(this.#db, group, partition);
  }

  committed(group: string, topic: TopicInfo): number {
    return Number(this.#sql.committed.get(group, topic.name)?.offset ?? 0);
  }

  /** Writes the records, and whatever `alongside` writes, in one transaction. */
  write(records: readonly NewRecord[], alongside?: () => void): void {
    const now = Date.now();
    transact(this.#db, () => {
      for (const record of records) this.table(record.topic).insert(record, now);
      alongside?.();
    });
    this.bell.ring(new Set(records.map(({ topic }) => topic.name)));
  }

  commit(group: string, topic: TopicInfo, offset: number, results: [StateStore, Commit][]): void {
    this.write(
      results.flatMap(([, { outputs }]) => outputs),
      () => {
        for (const [state, { changes }] of results) state.apply(changes);
        this.#sql.commit.run(group, topic.name, offset);
      },
    );
  }

  /** Removes a slice of what retention allows, and never what a group has yet to consume. */
  sweep(topic: TopicInfo, now: number): boolean {
    return this.table(topic).sweep(this.#sql.slowest.get(topic.name)?.offset as number | null, now);
  }

  close(): void {
    this.bell.close();
    this.#db.close();
  }
}
