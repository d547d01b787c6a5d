import type { Identity } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';

/** The tables that may hold a message's words for longer than it is kept itself, and the columns that name it. */
const holders = [
  ['dms_alert', 'source', 'message_id'],
  ['dms_correction', 'source', 'id'],
  ['dms_capture_message', 'source', 'id'],
  ['dms_capture_shown', 'source', 'id'],
  ['dms_hotspot', 'title_source', 'title_message'],
] as const;

export async function isQuoted({ query }: Tables, { source, id }: Identity): Promise<boolean> {
  for (const [table, sourceColumn, idColumn] of holders) {
    const rows = query.selectFrom(table).select(idColumn).where(sourceColumn, '=', source).where(idColumn, '=', id);
    if (await rows.limit(1).executeTakeFirst()) return true;
  }
  return false;
}
