import { type Notice, noticeOf } from '../../../topics/notices.ts';
import type { Filed } from '../../inbox/contract.ts';
import { withinLimits } from '../limits.ts';
import type { Schema } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';

export function toRow({ notice, status, assignee, subscribers, filedAt, escalatedAt }: Filed): Schema['dms_inbox'] {
  return withinLimits({
    alert_id: notice.id,
    status,
    assignee,
    filed_at: filedAt,
    escalated_at: escalatedAt,
    subscribers: JSON.stringify(subscribers),
    notice: JSON.stringify(notice),
  });
}

function fromRow(row: Schema['dms_inbox']): Filed {
  return {
    notice: noticeOf(JSON.parse(row.notice) as Notice),
    status: row.status,
    assignee: row.assignee,
    subscribers: JSON.parse(row.subscribers) as string[],
    filedAt: row.filed_at,
    escalatedAt: row.escalated_at,
  };
}

/** Holds these alerts until the transaction ends. SQLite has no FOR UPDATE. */
export async function lockFiled({ query }: Tables, ids: string[]): Promise<void> {
  const locking = query.updateTable('dms_inbox').set((row) => ({ filed_at: row.ref('filed_at') }));
  await locking.where('alert_id', 'in', ids).execute();
}

/** In the order asked for, without those that are not there. */
export async function readFiled(tables: Tables, ids: readonly string[]): Promise<Filed[]> {
  const rows = await tables.find(
    'dms_inbox',
    ids.map((id) => ({ alert_id: id })),
  );
  const byId = new Map(rows.map((row) => [row.alert_id, fromRow(row)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
