import type { Deletion, Erasure } from '../../../topics/deletions.ts';
import type { Message } from '../../../topics/messages.ts';
import type { DeletionNote } from '../../deletions/contract.ts';
import { redactAlertsOn } from '../alerts.ts';
import type { Connection } from '../connection.ts';
import type { Documents } from '../documents/documents.ts';
import { eraseTitles } from '../history/erase-titles.ts';
import { redactInbox } from '../inbox/redacting.ts';
import { withinLimits } from '../limits.ts';
import { dropMessages, messageStore } from '../messages.ts';
import { scan } from '../tables/scan.ts';
import type { Identity, Schema } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';
import { isQuoted } from './quoted.ts';
import { withholdCaptures } from './withhold.ts';

type Row = Schema['dms_deletion'];

/** So that a thread of many thousands holds up no other writer for long. */
const PER_TRANSACTION = 500;

function toRow({ source, id, wholeThread, deletedBy, deletedAt }: Deletion): Row {
  const row = { source, id, whole_thread: Number(wholeThread), deleted_by: deletedBy, deleted_at: deletedAt };
  return withinLimits({ ...row, purged_at: null });
}

function fromRow({ source, id, whole_thread, deleted_by, deleted_at, purged_at }: Row): DeletionNote {
  const what = { source, id, wholeThread: whole_thread === 1 };
  return { ...what, deletedBy: deleted_by, deletedAt: deleted_at, purgedAt: purged_at };
}

/** Who deleted what and when. The other stores refuse whatever is named here. */
export function deletionStore(sql: Connection<Tables>, documents: Connection<Documents>) {
  async function eraseIn(tables: Tables, part: (Deletion | Erasure)[], stored: Message[]): Promise<void> {
    const rows = part.map(toRow);
    await tables.keepBest(
      'dms_deletion',
      rows,
      (a, b) => a.whole_thread - b.whole_thread || b.deleted_at - a.deleted_at,
    );
    await dropMessages(tables, documents, part);
    await tables.delete('dms_correction', part);
    // The inbox may be ahead of `dms_alert`, so intake's own list counts too.
    const known = part.flatMap((deletion) => ('alerts' in deletion ? deletion.alerts : []));
    await redactInbox(tables, part, [...known, ...(await redactAlertsOn(tables, part))]);
    await eraseTitles(tables, part, stored);
    await withholdCaptures(tables, part);
  }

  return {
    /** Takes messages out of every table and document. The earliest record stands, unless a later one takes the thread. */
    async erase(deletions: readonly (Deletion | Erasure)[]): Promise<void> {
      for (let start = 0; start < deletions.length; start += PER_TRANSACTION) {
        const part = deletions.slice(start, start + PER_TRANSACTION);
        const stored = await messageStore(sql, documents).find(part);
        await sql.use((database) => database.transact((tables) => eraseIn(tables, part, stored)));
      }
    },
    /** Whether an alert, a correction, an archived page or a hotspot's title has this message's words. */
    isQuoted: (message: Identity): Promise<boolean> => sql.use((tables) => isQuoted(tables, message)),
    /** Those that are deleted, in no order. */
    find: async (wanted: Identity[]) => (await sql.use((tables) => tables.find('dms_deletion', wanted))).map(fromRow),
    all: (): AsyncIterable<DeletionNote> => scan(sql, 'dms_deletion', (rows) => rows.map(fromRow)),

    /** Newest first. */
    list: (limit: number, offset: number): Promise<{ total: number; items: DeletionNote[] }> =>
      sql.use(async ({ query }) => {
        const all = query.selectFrom('dms_deletion');
        const { total } = await all.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
        const sorted = all.selectAll().orderBy('deleted_at', 'desc').orderBy('source', 'desc').orderBy('id', 'desc');
        return { total, items: (await sorted.limit(limit).offset(offset).execute()).map(fromRow) };
      }),

    latestAt: (): Promise<number | null> =>
      sql.use(async ({ query }) => {
        const newest = query.selectFrom('dms_deletion').select('deleted_at').orderBy('deleted_at', 'desc').limit(1);
        return (await newest.executeTakeFirst())?.deleted_at ?? null;
      }),
    unpurged: (): Promise<DeletionNote[]> =>
      sql.use(async ({ query }) =>
        (await query.selectFrom('dms_deletion').selectAll().where('purged_at', 'is', null).execute()).map(fromRow),
      ),
    markPurged: (purged: Identity[], time: number): Promise<void> =>
      sql.use((database) =>
        database.transact(async (tables) => {
          const rows = await tables.find('dms_deletion', purged);
          await tables.upsert(
            'dms_deletion',
            rows.map((row) => ({ ...row, purged_at: time })),
          );
        }),
      ),
  };
}
