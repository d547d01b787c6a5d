import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Message } from '../../topics/messages.ts';
import type { Settings } from '../settings/settings.ts';
import type { Operation } from '../stores/accounts/contract.ts';
import { Connection } from '../stores/connection.ts';
import type { Documents } from '../stores/documents/documents.ts';
import { batchesOf, checkCount, type Report } from './part.ts';

type Comment = Message & { fingerprint: number };

/** For each collection: its documents in SQLite as MongoDB has them, oldest first, and how they are saved. */
export const collections = {
  dms_comment: {
    select: 'SELECT document, fingerprint FROM dms_comment ORDER BY rowid',
    save: (documents: Documents, batch: object[]) =>
      documents.saveComments((batch as Comment[]).map(({ fingerprint, ...message }) => ({ message, fingerprint }))),
    isRepeatable: true,
  },
  ums_log: {
    select: 'SELECT document FROM ums_log ORDER BY rowid',
    save: (documents: Documents, batch: object[]) => documents.logOperations(batch as Operation[]),
    isRepeatable: false,
  },
};
type Name = keyof typeof collections;

interface Opened {
  readonly documents: Documents;
  count(name: Name): Promise<number>;
  all(name: Name): Iterable<object> | AsyncIterable<object>;
  close(): Promise<void>;
}

async function inSqlite(file: string): Promise<Opened> {
  const documents = await (await import('../stores/documents/sqlite.ts')).openDocuments(file);
  const db = new DatabaseSync(file, { readOnly: true });
  return {
    documents,
    count: async (name) => Number(db.prepare(`SELECT count(*) AS count FROM ${name}`).get()?.count),
    *all(name) {
      for (const { document, ...beside } of db.prepare(collections[name].select).iterate())
        yield { ...JSON.parse(document as string), ...beside };
    },
    close() {
      db.close();
      return documents.close();
    },
  };
}

async function inMongodb(url: string): Promise<Opened> {
  const documents = await (await import('../stores/documents/mongodb.ts')).openDocuments(url);
  const client = new (await import('mongodb')).MongoClient(url);
  return {
    documents,
    count: (name) => client.db().collection(name).countDocuments(),
    all: (name) => client.db().collection(name).find().sort({ _id: 1 }).project({ _id: 0 }),
    close: () => client.close().finally(() => documents.close()),
  };
}

async function withDocuments<T>({ documents: url, data }: Settings, work: (opened: Opened) => Promise<T>): Promise<T> {
  const connection = url
    ? Connection.toServer('MongoDB', url, inMongodb)
    : new Connection(join(data, 'documents.db'), inSqlite);
  try {
    return await connection.use(work);
  } finally {
    await connection.close();
  }
}

const names = Object.keys(collections) as Name[];

export function isOccupied(_from: Settings, to: Settings): Promise<boolean> {
  return withDocuments(to, async (target) =>
    (await Promise.all(names.map((name) => target.count(name)))).some(Boolean),
  );
}

export function copy(from: Settings, to: Settings, report: Report): Promise<void> {
  return withDocuments(from, (source) =>
    withDocuments(to, async (target) => {
      let document = 0;
      for (const name of names) {
        const { save, isRepeatable } = collections[name];
        // What cannot be saved twice is saved in order, so a run that was cut short has left the first of them.
        let there = isRepeatable ? 0 : await target.count(name);
        for await (const batch of batchesOf(source.all(name), (each) => (each as Partial<Comment>).text?.length ?? 0)) {
          if (there < batch.length) await save(target.documents, batch.slice(there));
          there = Math.max(0, there - batch.length);
          report({ document: (document += batch.length) });
        }
        checkCount(name, await source.count(name), await target.count(name));
      }
    }),
  );
}
