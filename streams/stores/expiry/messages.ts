import type { Verdict } from '../../../topics/message-fields.ts';
import type { Connection } from '../connection.ts';
import type { Documents } from '../documents/documents.ts';
import type { Entry } from '../tables/schema.ts';
import { deleting, monitorsIn, SLICE, type Slices, type Sql, untilDone } from './slices.ts';

async function drop(sql: Sql, documents: Connection<Documents>, entries: Entry[], before: number): Promise<void> {
  // Only these very versions: a newer comment is written before its entry is.
  const comments = entries.filter(({ level }) => level === 'comment');
  const successors = comments.map((entry) => ({ ...entry, fingerprint: entry.fingerprint + 1 }));
  if (successors.length > 0) await documents.use((store) => store.dropComments(successors));
  const monitors = await monitorsIn(sql, 'dms_membership');
  await sql.use((database) =>
    database.transact(async (tables) => {
      // Takes their locks, so that a message that is collected again meanwhile stays.
      await tables.insertNew('dms_entry', entries);
      const old = (await tables.find('dms_entry', entries)).filter(({ version }) => version < before);
      for (const table of ['dms_entry', 'dms_note', 'dms_message', 'dms_rejected'] as const)
        await tables.delete(table, old);
      const memberships = monitors.flatMap((monitor) =>
        old.map(({ source, id }) => ({ monitor, source, message_id: id })),
      );
      await tables.delete('dms_membership', memberships);
    }),
  );
}

/**
 * A message's version is when it was last collected, give or take a millisecond for each correction. `first` is given
 * each slice while the entries still say what is left to do.
 */
export function expireMessages(
  sql: Sql,
  documents: Connection<Documents>,
  { verdict, before, first }: { verdict: Verdict; before: number; first: (entries: Entry[]) => Promise<void> },
): Slices {
  return untilDone(async () => {
    const entries = await sql.use(({ query }) => {
      const old = query.selectFrom('dms_entry').selectAll().where('verdict', '=', verdict);
      return old.where('version', '<', before).orderBy('version').limit(SLICE).execute();
    });
    if (entries.length === 0) return 0;
    await first(entries);
    await drop(sql, documents, entries, before);
    return entries.length;
  });
}

/** Notes of a removal last as long as their message does. */
export function expireRemovals(sql: Sql, before: number): Slices {
  return deleting(sql, 'dms_removal', (query) =>
    query
      .selectFrom('dms_removal as removal')
      .select(['source', 'id'])
      .where('removed_at', '<', before)
      .where((where) => {
        const entry = where.selectFrom('dms_entry as entry').select('entry.id');
        return where(
          entry.whereRef('entry.source', '=', 'removal.source').whereRef('entry.id', '=', 'removal.id'),
          'is',
          null,
        );
      }),
  );
}
