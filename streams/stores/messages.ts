import { messageKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { noteAuthors } from './authors.ts';
import type { Connection } from './connection.ts';
import { deletedAmong } from './deletions/deleted.ts';
import type { Documents } from './documents/documents.ts';
import { compareEntries, fromRow, type MessageRow, toEntry, toRow } from './message-rows.ts';
import { scan } from './tables/scan.ts';
import type { Entry, Identity } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';

const homes = { post: 'dms_note', reply: 'dms_message', comment: 'dms_comment' } as const;

function homeOf({ level, verdict }: Entry) {
  return verdict === 'BAD' ? 'dms_rejected' : homes[level];
}

type Home = Exclude<ReturnType<typeof homeOf>, 'dms_comment'>;

async function writeRows(tables: Tables, home: Home, rows: MessageRow[]): Promise<void> {
  if (home !== 'dms_note') return tables.upsert(home, rows);
  const parts = rows.map(({ reposts, comments, likes, views, weight, ...note }) => ({
    note,
    attention: { source: note.source, id: note.id, reposts, comments, likes, views, weight },
  }));
  await tables.upsert(
    home,
    parts.map(({ note }) => note),
  );
  await tables.upsert(
    'dms_note_weight',
    parts.map(({ attention }) => attention),
  );
}

async function readRows(tables: Tables, home: Home, wanted: Identity[]): Promise<MessageRow[]> {
  if (home !== 'dms_note') return tables.find(home, wanted);
  const notes = byKey(await tables.find(home, wanted));
  return (await tables.find('dms_note_weight', wanted)).flatMap((attention) => {
    const note = notes.get(messageKey(attention));
    return note ? [{ ...note, ...attention }] : [];
  });
}

function byKey<Item extends Identity>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [messageKey(item), item]));
}

/** Takes messages out of wherever they are, within the transaction that records their deletion. */
export async function dropMessages(
  tables: Tables,
  documents: Connection<Documents>,
  unwanted: Identity[],
): Promise<void> {
  const last = { version: Number.MAX_SAFE_INTEGER, fingerprint: 0, level: 'post', verdict: 'GOOD' } as const;
  const entries = unwanted.map(({ source, id }) => ({ source, id, ...last }));
  // Takes the lock of one that is not stored yet, so that a save under way comes wholly before or after.
  await tables.insertNew('dms_entry', entries);
  for (const table of ['dms_entry', 'dms_note', 'dms_message', 'dms_rejected'] as const)
    await tables.delete(table, entries);
  await documents.use((store) => store.dropComments(entries));
}

/** `dms_entry` decides which version of a message is current, and its row is the lock on that message. */
export function messageStore(sql: Connection<Tables>, documents: Connection<Documents>) {
  async function save(messages: Message[]): Promise<void> {
    const offers = new Map<Entry, MessageRow>();
    const comments: { message: Message; fingerprint: number }[] = [];
    for (const message of messages) {
      const row = toRow(message);
      const entry = toEntry(message, row);
      offers.set(entry, row);
      if (homeOf(entry) === 'dms_comment') comments.push({ message, fingerprint: entry.fingerprint });
    }
    // Comments go first, so that no entry points at nothing, and outside the transaction, so that a slow MongoDB
    // holds no lock. One that turns out to be stale is dropped below, if not now then by the replay after a crash.
    if (comments.length > 0) await documents.use((store) => store.saveComments(comments));
    const commented = new Set(comments.map(({ message }) => messageKey(message)));

    await sql.use((database) =>
      database.transact(async (tables) => {
        const arrivals = new Map<Home, MessageRow[]>();
        const departures = new Map<Home, Entry[]>();
        const formerComments: Entry[] = [];
        const contests = await tables.keepBest('dms_entry', [...offers.keys()], compareEntries);
        const isDeleted = await deletedAmong(tables, messages);
        const deleted = messages.filter(isDeleted);
        if (deleted.length > 0) await dropMessages(tables, documents, deleted);
        for (const { offered, held } of contests) {
          if (isDeleted(offered)) continue;
          const current = compareEntries(offered, held) >= 0 ? offered : held;
          const from = homeOf(held);
          const to = homeOf(current);
          if (from !== to && from !== 'dms_comment') departures.getOrInsert(from, []).push(current);
          if (to === 'dms_comment') continue;
          const row = offers.get(current);
          if (row) arrivals.getOrInsert(to, []).push(row);
          if (from === 'dms_comment' || commented.has(messageKey(current))) formerComments.push(current);
        }
        for (const [home, entries] of departures) await tables.delete(home, entries);
        for (const [home, rows] of arrivals) await writeRows(tables, home, rows);
        // Stale versions count too, or an author's row would depend on which version came first.
        await noteAuthors(tables, messages);
        // Before the commit, after which a replay could not tell that these had been comments.
        if (formerComments.length > 0) await documents.use((store) => store.dropComments(formerComments));
      }),
    );
  }

  async function load(entries: Entry[]): Promise<Message[]> {
    const rows = new Map<string, MessageRow>();
    let comments = new Map<string, Message>();
    for (const [home, wanted] of Map.groupBy(entries, homeOf)) {
      if (home === 'dms_comment') comments = byKey(await documents.use((store) => store.findComments(wanted)));
      else for (const row of await sql.use((tables) => readRows(tables, home, wanted))) rows.set(messageKey(row), row);
    }
    return entries.flatMap((entry) => {
      const row = rows.get(messageKey(entry));
      return row ? fromRow(entry, row) : (comments.get(messageKey(entry)) ?? []);
    });
  }

  /** Those that are stored, in no order. */
  async function find(wanted: Identity[]): Promise<Message[]> {
    return load(await sql.use((tables) => tables.find('dms_entry', wanted)));
  }

  return {
    save,
    find,
    async get({ source, id }: Identity): Promise<Message | null> {
      const [message] = await find([{ source, id }]);
      return message ?? null;
    },
    /** By source, then id. It is no snapshot: a message that is saved meanwhile may be missed. */
    all: (): AsyncIterable<Message> => scan(sql, 'dms_entry', load),
  };
}
