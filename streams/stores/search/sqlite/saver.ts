import type { DatabaseSync } from 'node:sqlite';
import { isDeepStrictEqual } from 'node:util';
import { fieldValues } from '../../../../processors/query/field-values.ts';
import { fields } from '../../../../processors/query/query.ts';
import { messageKey } from '../../../../topics/message-fields.ts';
import type { Message } from '../../../../topics/messages.ts';
import { transact } from '../../../sqlite.ts';
import type { Identity } from '../../tables/schema.ts';
import type { Versioned } from '../contract.ts';
import { indexTokens } from '../index-tokens.ts';
import { heatOf } from '../measures.ts';
import { messageIn, recordOf } from '../records.ts';
import { factKeeper } from './facts.ts';
import { TURN_BITS } from './ids.ts';

function indexedIn(message: Message): unknown[] {
  const { time, title, text, board, category, thread, parent } = message;
  return [time, title, text, board, category, thread, parent, fields.map((field) => fieldValues(message, field))];
}

const countedIn = (message: Message): unknown[] => [heatOf(message), message.keywords];

function latestOf(batch: readonly Message[]): Map<string, Message> {
  const latest = new Map<string, Message>();
  for (const message of batch) {
    const key = messageKey(message);
    if (message.version > (latest.get(key)?.version ?? -Infinity)) latest.set(key, message);
  }
  return latest;
}

interface Saver {
  save(this: void, batch: readonly Message[]): void;
  erase(this: void, identities: readonly Identity[]): void;
  forget(this: void, versions: readonly Versioned[]): void;
}

export function saver(db: DatabaseSync): Saver {
  const prepare = (sql: string) => db.prepare(sql, { readBigInts: true });
  const stored = prepare('SELECT id, record FROM messages WHERE key = ?');
  const lastId = prepare('SELECT max(id) AS id FROM messages WHERE id >= ? AND id < ?');
  const insert = prepare('INSERT INTO messages (id, key, record) VALUES (?, ?, ?)');
  const update = prepare('UPDATE messages SET record = ? WHERE id = ?');
  const remove = prepare('DELETE FROM messages WHERE id = ?');
  const index = prepare('INSERT INTO words (rowid, tokens) VALUES (?, ?)');
  const unindex = prepare('DELETE FROM words WHERE rowid = ?');
  const erased = prepare('SELECT 1 FROM erased WHERE key = ?');
  const bar = prepare('INSERT OR IGNORE INTO erased (key) VALUES (?)');
  const dropEmptyCells = prepare('DELETE FROM cells WHERE count = 0');
  const keepFacts = factKeeper(db);

  function freeId(time: bigint): bigint {
    const first = time << TURN_BITS;
    const end = (time + 1n) << TURN_BITS;
    const last = lastId.get(first, end)?.id as bigint | null;
    if (last === null) return first;
    return last + 1n < end ? last + 1n : freeId(time + 1n);
  }

  function takeOut(ids: bigint[]): void {
    keepFacts(ids, []);
    // FTS5 writes out a segment whenever an id is lower than the one before.
    for (const id of BigInt64Array.from(ids).sort()) {
      remove.run(id);
      unindex.run(id);
    }
  }

  const forget: Saver['forget'] = (versions) =>
    transact(db, () => {
      const ids = versions.flatMap((old) => {
        const row = stored.get(messageKey(old)) as { id: bigint; record: Uint8Array } | undefined;
        return row && messageIn(row.record).version <= old.version ? row.id : [];
      });
      takeOut([...new Set(ids)]);
      dropEmptyCells.run();
    });

  const erase: Saver['erase'] = (identities) =>
    transact(db, () => {
      for (const key of identities.map(messageKey)) {
        bar.run(key);
        const id = stored.get(key)?.id as bigint | undefined;
        if (id !== undefined) takeOut([id]);
      }
    });

  const save: Saver['save'] = (batch) =>
    transact(db, () => {
      const stale: bigint[] = [];
      const fresh: [bigint, Message][] = [];
      const recounted: [bigint, Message][] = [];
      for (const [key, message] of latestOf(batch)) {
        const row = stored.get(key) as { id: bigint; record: Uint8Array } | undefined;
        if (row) {
          const before = messageIn(row.record);
          if (before.version >= message.version) continue;
          if (isDeepStrictEqual(indexedIn(before), indexedIn(message))) {
            update.run(recordOf(message), row.id);
            if (!isDeepStrictEqual(countedIn(before), countedIn(message))) recounted.push([row.id, message]);
            continue;
          }
          remove.run(row.id);
          stale.push(row.id);
        } else if (erased.get(key)) continue;
        const id = freeId(BigInt(message.time));
        insert.run(id, key, recordOf(message));
        fresh.push([id, message]);
      }
      keepFacts([...stale, ...recounted.map(([id]) => id)], [...fresh, ...recounted]);
      // FTS5 writes out a segment whenever an id is lower than the one before, and a crawl comes newest first.
      for (const id of BigInt64Array.from(stale).sort()) unindex.run(id);
      for (const [id, message] of fresh.sort(([a], [b]) => Number(a - b))) index.run(id, indexTokens(message));
    });

  return { save, erase, forget };
}
