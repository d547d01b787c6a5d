import { setTimeout as sleep } from 'node:timers/promises';
import { messageKey } from '../../../topics/message-fields.ts';
import type { Message } from '../../../topics/messages.ts';
import { openSqlite } from '../../sqlite.ts';
import { searchLimits } from './budget.ts';
import { type Dimension, MOST_CHOICES, type Placing, type SearchIndex } from './contract.ts';
import { messageIn } from './records.ts';
import { revisionsStep } from './sqlite/blocks.ts';
import { counter } from './sqlite/counter.ts';
import { countingStep, factsStep, supplyFacts } from './sqlite/facts.ts';
import { finder } from './sqlite/finder.ts';
import { TURN_BITS } from './sqlite/ids.ts';
import { inquirer } from './sqlite/inquirer.ts';
import { saver } from './sqlite/saver.ts';
import { erasedStep, sweeper } from './sqlite/sweeper.ts';

const steps = [
  `CREATE TABLE messages (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, record BLOB NOT NULL) STRICT;
   CREATE VIRTUAL TABLE words USING fts5(tokens, content = '', contentless_delete = 1, tokenize = 'ascii');
   CREATE TABLE filled (at INTEGER NOT NULL) STRICT;`,
  factsStep,
  erasedStep,
  countingStep,
  revisionsStep,
];

/** Enough to finish the sweep of a small index. */
const STEPS_AT_ONCE = 3;
const BETWEEN_STEPS_MS = 10;

/**
 * The embedded index. Both `save` and `find` hold their thread, and a batch is one transaction. Each thread opens the
 * file for itself, and neither waits for the other.
 */
export function openSearchIndex(file: string, limits = searchLimits): SearchIndex {
  const db = openSqlite(file, steps);
  // Always on, since any write may move a message and leave a copy behind, long before it is erased.
  db.exec('PRAGMA secure_delete = ON');
  supplyFacts(db);
  const { save, erase, forget } = saver(db);
  const { inquire, inOneSnapshot } = inquirer(db, limits);
  const { find, walk, extent } = finder(db);
  const count = counter(db, inquire);
  const sweep = sweeper(db);
  const byKey = db.prepare('SELECT record FROM messages WHERE key = ?');
  const byHead = db.prepare(`
    SELECT message AS id, level, parent, facts.id >> ${TURN_BITS} AS time FROM facts CROSS JOIN cells USING (cell)
    WHERE head IN (SELECT value FROM json_each(?)) AND source = ? ORDER BY facts.id LIMIT ?`);

  function get(source: string, id: string): Message | null {
    const row = byKey.get(messageKey({ source, id }));
    return row ? messageIn(row.record as Uint8Array) : null;
  }

  function valuesOf(dimension: Dimension, source: string | null = null): string[] {
    const commonest = db.prepare(`
      SELECT ${dimension} AS value FROM cells WHERE count > 0 AND value IS NOT NULL AND source = ifnull(?, source)
      GROUP BY value ORDER BY sum(count) DESC, value LIMIT ${MOST_CHOICES}`);
    return commonest.all(source).map(({ value }) => value as string);
  }

  return {
    save: async (messages) => save(messages),
    find: async (request) => inOneSnapshot(() => inquire(request, (session) => find(session, request))),
    walk: async (request) => inOneSnapshot(() => inquire(request, (session) => walk(session, request))),
    count: async (requests) => inOneSnapshot(() => count(requests)),
    extent: async (slice) => inOneSnapshot(() => inquire(slice, extent)),
    async erase(identities) {
      erase(identities);
      sweep().take(STEPS_AT_ONCE).toArray();
    },
    forget: async (versions) => forget(versions),
    async sweep(signal) {
      for (const _ of sweep()) {
        await sleep(BETWEEN_STEPS_MS);
        if (signal.aborted) return;
      }
    },
    get: async ({ source, id }) => get(source, id),
    getAll: async (source, ids) => ids.flatMap((id) => get(source, id) ?? []),
    under: async (source, ids, limit) => byHead.all(JSON.stringify(ids), source, limit) as Placing[],
    choices: async (source) => ({
      source: valuesOf('source'),
      board: valuesOf('board', source),
      category: valuesOf('category'),
    }),
    isFilled: async () => db.prepare('SELECT at FROM filled').get() !== undefined,
    markFilled: async () => void db.prepare('INSERT INTO filled VALUES (?)').run(Date.now()),
    close: async () => db.close(),
  };
}
