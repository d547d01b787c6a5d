import type { Filed } from '../../inbox/contract.ts';
import { EVERY_ALERT, handlingLabels, labelled, lanes, noticeLabels } from '../inbox/labels.ts';
import { idAt, placeOf } from '../inbox/places.ts';
import { lockFiled, readFiled } from '../inbox/rows.ts';
import type { Tables } from '../tables/tables.ts';
import { SLICE, type Slices, type Sql } from './slices.ts';

/** Most alerts are never closed, so being open keeps none. Being someone's work does. */
const isInHand = ({ assignee, status }: Filed): boolean => assignee !== null && status !== 'closed';

/** Those of these alerts that nothing has happened to since `before`, each with the ids of its deliveries. */
async function oldAmong(tables: Tables, ids: string[], before: number): Promise<(Filed & { deliveries: string[] })[]> {
  const { query } = tables;
  const history = query.selectFrom('dms_inbox_history').select('alert_id').where('alert_id', 'in', ids);
  const acted = await history.where('time', '>=', before).execute();
  const enclosures = await query
    .selectFrom('dms_inbox_delivery as held')
    .leftJoin('dms_delivery as delivery', 'delivery.delivery_id', 'held.delivery_id')
    .select(['alert_id', 'held.delivery_id', 'state'])
    .where('alert_id', 'in', ids)
    .execute();
  // A delivery quotes its alerts, and a deletion finds it through them.
  const quoted = enclosures.filter(({ state }) => state !== null);
  const needed = new Set([...acted, ...quoted].map(({ alert_id }) => alert_id));
  const enclosed = Map.groupBy(enclosures, ({ alert_id }) => alert_id);
  return (await readFiled(tables, [...new Set(ids).difference(needed)]))
    .filter((filed) => filed.filedAt < before && !isInHand(filed))
    .map((filed) => ({ ...filed, deliveries: enclosed.get(filed.notice.id)?.map((it) => it.delivery_id) ?? [] }));
}

/** Looks first, so that the alerts that stay cost no write, and again under their locks. */
async function dropOld(database: Tables, candidates: string[], before: number): Promise<number> {
  const ids = (await oldAmong(database, candidates, before)).map(({ notice }) => notice.id);
  if (ids.length === 0) return 0;
  return database.transact(async (tables) => {
    await lockFiled(tables, ids);
    const old = await oldAmong(tables, ids, before);
    if (old.length === 0) return 0;
    const labels = old.flatMap((filed) => [
      ...noticeLabels(filed.notice),
      ...handlingLabels(filed),
      ...labelled(filed.notice, { story: [filed.notice.id], delivery: filed.deliveries }),
    ]);
    await tables.delete('dms_inbox_label', labels);
    const gone = old.map(({ notice }) => notice.id);
    for (const table of ['dms_inbox_history', 'dms_inbox_delivery', 'dms_inbox'] as const)
      await tables.query.deleteFrom(table).where('alert_id', 'in', gone).execute();
    return gone.length;
  });
}

export async function* expireInbox(sql: Sql, before: number): Slices {
  for (const lane of lanes.include) {
    for (let after: string | undefined = lane; after !== undefined;) {
      const from: string = after;
      const places = await sql.use(({ query }) => {
        const all = query.selectFrom('dms_inbox_label').select('place').where('label', '=', EVERY_ALERT);
        const old = all.where('place', '>', from).where('place', '<', lane + placeOf(before, ''));
        return old.orderBy('place').limit(SLICE).execute();
      });
      const ids = places.map(({ place }) => idAt(place.slice(lane.length)));
      if (ids.length > 0) yield await sql.use((tables) => dropOld(tables, ids, before));
      after = places[SLICE - 1]?.place;
    }
  }
}
