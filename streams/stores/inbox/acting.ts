import { randomUUIDv7 } from 'node:crypto';
import type { Act, Filed } from '../../inbox/contract.ts';
import type { Tables } from '../tables/tables.ts';
import { handlingLabels } from './labels.ts';
import { lockFiled, readFiled, toRow } from './rows.ts';

/** What each action makes of an alert. Null if it has nothing to do. */
const effects: Record<Act['action'], (filed: Filed, act: Act) => Filed | null> = {
  acknowledge: (filed) => (filed.status === 'open' ? { ...filed, status: 'acknowledged' } : null),
  close: (filed) => (filed.status === 'closed' ? null : { ...filed, status: 'closed' }),
  reopen: (filed) => (filed.status === 'open' ? null : { ...filed, status: 'open' }),
  assign: (filed, { assignee }) => ({ ...filed, assignee }),
  note: (filed) => filed,
};

/** Does one thing to a few hundred alerts at most, within a transaction. Returns those that it changed. */
export async function apply(tables: Tables, ids: string[], act: Act, time: number): Promise<Filed[]> {
  // So that two users' actions come one after the other.
  await lockFiled(tables, ids);
  const outcomes = (await readFiled(tables, ids)).map((before) => ({
    before,
    after: effects[act.action](before, act),
  }));
  const changed = outcomes.flatMap(({ after }) => after ?? []);
  await tables.upsert('dms_inbox', changed.map(toRow));
  await tables.delete(
    'dms_inbox_label',
    outcomes.flatMap(({ before, after }) => (after ? handlingLabels(before) : [])),
  );
  await tables.insertNew('dms_inbox_label', changed.flatMap(handlingLabels));

  // The note of someone who came second is still kept.
  const entry = randomUUIDv7();
  const history = outcomes
    .filter(({ after }) => after || act.note !== null)
    .map(({ before, after }) => ({ ...act, action: after ? act.action : 'note', alert_id: before.notice.id }));
  await tables.insertNew(
    'dms_inbox_history',
    history.map((row) => ({ ...row, entry, time })),
  );
  return changed;
}
