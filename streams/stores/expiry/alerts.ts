import { deliveryStates } from '../../../topics/deliveries.ts';
import type { Filed } from '../../inbox/contract.ts';
import { EVERY_ALERT, handlingLabels, labelled, lanes, noticeLabels } from '../inbox/labels.ts';
import { idAt, placeOf } from '../inbox/places.ts';
import { lockFiled, readFiled } from '../inbox/rows.ts';
import type { Tables } from '../tables/tables.ts';
import { deleting, SLICE, type Slices, type Sql, untilDone } from './slices.ts';

/** Most alerts are never closed, so being open keeps none. Being someone's work does. */
const isInHand = ({ assignee, status }: Filed): boolean => assignee !== null && status !== 'closed';

/** Within a transaction, drops those of these alerts that nothing has happened to since `before`. */
async function dropFiled(tables: Tables, ids: string[], before: number): Promise<number> {
  const { query } = tables;
  await lockFiled(tables, ids);
  const history = query.selectFrom('dms_inbox_history').select('alert_id').where('alert_id', 'in', ids);
  const enclosures = await query
    .selectFrom('dms_inbox_delivery as held')
    .leftJoin('dms_delivery as delivery', 'delivery.delivery_id', 'held.delivery_id')
    .select(['alert_id', 'held.delivery_id', 'state'])
    .where('alert_id', 'in', ids)
    .execute();
  // A delivery quotes its alerts, and a deletion finds it through them.
  const delivered = enclosures.filter(({ state }) => state !== null);
  const needed = new Set(
    [...(await history.where('time', '>=', before).execute()), ...delivered].map((it) => it.alert_id),
  );
  const old = (await readFiled(tables, ids)).filter(
    (filed) => filed.filedAt < before && !isInHand(filed) && !needed.has(filed.notice.id),
  );
  if (old.length === 0) return 0;

  const enclosed = Map.groupBy(enclosures, ({ alert_id }) => alert_id);
  const labels = old.flatMap((filed) => {
    const { notice } = filed;
    const delivery = enclosed.get(notice.id)?.map(({ delivery_id }) => delivery_id) ?? [];
    return [...noticeLabels(notice), ...handlingLabels(filed), ...labelled(notice, { story: [notice.id], delivery })];
  });
  await tables.delete('dms_inbox_label', labels);
  const gone = old.map(({ notice }) => notice.id);
  for (const table of ['dms_inbox_history', 'dms_inbox_delivery', 'dms_inbox'] as const)
    await query.deleteFrom(table).where('alert_id', 'in', gone).execute();
  return old.length;
}

async function* expireInbox(sql: Sql, before: number): Slices {
  for (const lane of lanes.include) {
    for (let after: string | undefined = lane; after !== undefined;) {
      const from: string = after;
      const places = await sql.use(({ query }) => {
        const all = query.selectFrom('dms_inbox_label').select('place').where('label', '=', EVERY_ALERT);
        const old = all.where('place', '>', from).where('place', '<', lane + placeOf(before, ''));
        return old.orderBy('place').limit(SLICE).execute();
      });
      const ids = places.map(({ place }) => idAt(place.slice(lane.length)));
      if (ids.length > 0) yield await sql.use((database) => database.transact((it) => dropFiled(it, ids, before)));
      after = places[SLICE - 1]?.place;
    }
  }
}

function expireShortLinks(sql: Sql, before: number): Slices {
  return untilDone(() =>
    sql.use(async ({ query }) => {
      const expired = query.selectFrom('dms_short_link').select('code').where('expires_at', '<', before);
      const codes = (await expired.limit(SLICE).execute()).map(({ code }) => code);
      if (codes.length === 0) return 0;
      // Asked again, since a link may have been renewed meanwhile.
      await query.deleteFrom('dms_short_link').where('code', 'in', codes).where('expires_at', '<', before).execute();
      return codes.length;
    }),
  );
}

/** In the order that lets a deletion find every copy of its words meanwhile: deliveries, the inbox, then matches. */
export async function* expireAlerts(sql: Sql, before: number): Slices {
  for (const state of deliveryStates) {
    yield* deleting(sql, 'dms_delivery', (query) => {
      const inState = query.selectFrom('dms_delivery').select('delivery_id').where('state', '=', state);
      return inState.where('place', '<', placeOf(before, ''));
    });
  }
  yield* expireInbox(sql, before);
  yield* deleting(sql, 'dms_alert', (query) =>
    query
      .selectFrom('dms_alert as alert')
      .select('alert_id')
      .where('raised_at', '<', before)
      .where((where) => {
        const filed = where.selectFrom('dms_inbox as filed').select('filed.alert_id');
        return where(filed.whereRef('filed.alert_id', '=', 'alert.alert_id'), 'is', null);
      })
      .orderBy('raised_at'),
  );
  yield* expireShortLinks(sql, before);
}
