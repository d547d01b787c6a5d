import { deliveryStates } from '../../../topics/deliveries.ts';
import { placeOf } from '../inbox/places.ts';
import { expireInbox } from './inbox.ts';
import { deleting, SLICE, type Slices, type Sql, untilDone } from './slices.ts';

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
