import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, type TestContext } from 'node:test';
import { MongoClient } from 'mongodb';
import { createConnection } from 'mysql2/promise';
import { openStores, type StorePlaces } from '../../streams/stores/stores.ts';
import type { Message } from '../../topics/messages.ts';
import { newFolder } from './folder.ts';
import { freshDatabase, testServer } from './servers.ts';

export const NOON = Date.UTC(2026, 2, 15, 4);

export function aMessage(fields: Partial<Message> = {}): Message {
  return {
    source: 'forum',
    id: '1',
    level: 'post',
    board: '校园',
    thread: null,
    parent: null,
    title: '食堂涨价',
    text: '二食堂的面又贵了',
    author: '示例用户',
    followers: 12,
    url: 'https://forum.example/1',
    reposts: 0,
    comments: 3,
    likes: null,
    views: 40,
    time: NOON,
    observedAt: NOON,
    historic: false,
    version: 1,
    change: 'new',
    verdict: 'GOOD',
    corrected: false,
    junk: 0.03,
    category: null,
    subjects: [],
    sentiment: 'negative',
    keywords: ['食堂', '涨价'],
    weight: 1.25,
    influence: 1.1,
    ...fields,
  };
}

/** Empty databases, with ways to look into them that do not go through the stores. */
function inspectable(t: TestContext, places: StorePlaces) {
  function inSqlite(file: string, statement: string) {
    using db = new DatabaseSync(join(places.data, file));
    return db
      .prepare(statement)
      .all()
      .map((row) => ({ ...row }));
  }
  return {
    places,
    async open() {
      const stores = await openStores(places);
      t.after(() => stores.close());
      return stores;
    },
    async sql(statement: string) {
      if (!places.tables) return inSqlite('tables.db', statement);
      await using connection = await createConnection(places.tables);
      return (await connection.query(statement))[0];
    },
    async documents(collection: string) {
      if (!places.documents) {
        return inSqlite('documents.db', `SELECT document FROM ${collection}`).map((row) => JSON.parse(row.document));
      }
      await using client = new MongoClient(places.documents);
      return await client.db().collection(collection).find().toArray();
    },
  };
}

export const embedded = async (t: TestContext) => inspectable(t, { data: newFolder() });

export const onServers = async (t: TestContext) =>
  inspectable(t, {
    data: newFolder(),
    tables: await freshDatabase('mariadb'),
    documents: await freshDatabase('mongodb'),
  });

const [mariadb, mongodb] = await Promise.all([testServer('mariadb'), testServer('mongodb')]);
export const noServers = mariadb.skip || mongodb.skip;

/** Runs one contract against both sizes. */
export function inBothSizes(contract: (fresh: typeof embedded) => void) {
  describe('in SQLite', () => contract(embedded));
  describe('in MariaDB or MySQL, and MongoDB', { skip: noServers }, () => contract(onServers));
}
