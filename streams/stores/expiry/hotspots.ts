import type { Schema } from '../tables/schema.ts';
import { monitorsIn, SLICE, type Slices, type Sql, untilDone } from './slices.ts';

/** With null, those that say a message is in no hotspot, which is what having no row says too. */
function dropMemberships(sql: Sql, monitor: string, hotspot: string | null): Slices {
  const is = hotspot === null ? 'is' : '=';
  return untilDone(() =>
    sql.use(async ({ query }) => {
      const ofMonitor = query
        .selectFrom('dms_membership')
        .select(['source', 'message_id'])
        .where('monitor', '=', monitor);
      const members = await ofMonitor.where('hotspot_id', is, hotspot).limit(SLICE).execute();
      for (const [source, own] of Map.groupBy(members, (member) => member.source)) {
        const ids = own.map(({ message_id }) => message_id);
        // Asked again, since a message may have moved meanwhile.
        const still = query
          .deleteFrom('dms_membership')
          .where('monitor', '=', monitor)
          .where('hotspot_id', is, hotspot);
        await still.where('source', '=', source).where('message_id', 'in', ids).execute();
      }
      return members.length;
    }),
  );
}

/** One that has merged stays while it ties any message to its heir. No longer, since an heir may live for years. */
function oldHotspots(sql: Sql, before: number): Promise<Pick<Schema['dms_hotspot'], 'monitor' | 'id'>[]> {
  return sql.use(({ query }) =>
    query
      .selectFrom('dms_hotspot as old')
      .select(['monitor', 'id'])
      .where('updated_at', '<', before)
      .where((where) => {
        const others = where.selectFrom('dms_hotspot as other').select('other.id');
        const beside = others.whereRef('other.monitor', '=', 'old.monitor').limit(1);
        const members = where.selectFrom('dms_membership as member').select('member.hotspot_id').limit(1);
        const heir = beside.whereRef('other.id', '=', 'old.merged_into');
        const part = beside.whereRef('other.merged_into', '=', 'old.id');
        const member = members
          .whereRef('member.monitor', '=', 'old.monitor')
          .whereRef('member.hotspot_id', '=', 'old.id');
        return where(heir, 'is', null).or(where(part, 'is', null).and(member, 'is', null));
      })
      .orderBy('updated_at')
      .limit(SLICE)
      .execute(),
  );
}

function expireRankings(sql: Sql, monitor: string, before: number): Slices {
  return untilDone(() =>
    sql.use(async ({ query }) => {
      const old = query
        .selectFrom('dms_ranking')
        .select('time')
        .where('monitor', '=', monitor)
        .where('time', '<', before);
      const times = await old.orderBy('time').limit(SLICE).execute();
      const last = times.at(-1)?.time;
      if (last !== undefined)
        await query.deleteFrom('dms_ranking').where('monitor', '=', monitor).where('time', '<=', last).execute();
      return times.length;
    }),
  );
}

export async function* expireHotspots(sql: Sql, before: number): Slices {
  for (let old = await oldHotspots(sql, before); old.length > 0; old = await oldHotspots(sql, before)) {
    for (const { monitor, id } of old) {
      // Memberships go first, since only their hotspot leads to them.
      yield* dropMemberships(sql, monitor, id);
      await sql.use(({ query }) =>
        query
          .deleteFrom('dms_hotspot')
          .where('monitor', '=', monitor)
          .where('id', '=', id)
          .where('updated_at', '<', before)
          .execute(),
      );
      yield 1;
    }
  }
  for (const monitor of await monitorsIn(sql, 'dms_membership')) yield* dropMemberships(sql, monitor, null);
  for (const monitor of await monitorsIn(sql, 'dms_ranking')) yield* expireRankings(sql, monitor, before);
}
