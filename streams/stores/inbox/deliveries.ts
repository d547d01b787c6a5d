import { quotedIn, redactDelivery } from '../../../processors/intake/redact.ts';
import { type Delivery, deliveryStates } from '../../../topics/deliveries.ts';
import { noticeOf } from '../../../topics/notices.ts';
import type { DeliveryFilters, Page, Paging } from '../../inbox/contract.ts';
import type { Connection } from '../connection.ts';
import { deletedAmong } from '../deletions/deleted.ts';
import { withinLimits } from '../limits.ts';
import type { Schema } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';
import { namesIn } from './choices.ts';
import { boundOf, indexed, mergePage, placeOf } from './places.ts';

function toRow(delivery: Delivery): Schema['dms_delivery'] {
  const { id, createdAt, channel, state } = delivery;
  withinLimits({ id });
  const place = placeOf(createdAt, id);
  return { delivery_id: id, place, channel: indexed(channel), state, delivery: JSON.stringify(delivery) };
}

/** Its alerts get whatever fields have been added since, so that it can be sent again. */
function fromRow(row: Schema['dms_delivery']): Delivery {
  const delivery = JSON.parse(row.delivery) as Delivery;
  return { ...delivery, items: delivery.items.map((item) => ({ ...item, notice: noticeOf(item.notice) })) };
}

const updatedAtOf = (row: Schema['dms_delivery']): number => (JSON.parse(row.delivery) as Delivery).updatedAt;

/** In the order asked for, without those that are not there. */
export async function readDeliveries(tables: Tables, ids: string[]): Promise<Delivery[]> {
  const rows = await tables.find(
    'dms_delivery',
    ids.map((id) => ({ delivery_id: id })),
  );
  const byId = new Map(rows.map((row) => [row.delivery_id, fromRow(row)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** Without the words of deleted messages. */
export async function writeDeliveries(tables: Tables, deliveries: Delivery[]): Promise<void> {
  const quoted = deliveries.flatMap(({ items }) => items.flatMap(({ notice }) => quotedIn(notice)));
  const isDeleted = await deletedAmong(tables, quoted);
  const rows = deliveries.map((delivery) => toRow(redactDelivery(delivery, isDeleted)));
  await tables.keepBest('dms_delivery', rows, (a, b) => updatedAtOf(a) - updatedAtOf(b));
}

export function deliveryStore(sql: Connection<Tables>) {
  return {
    /** The latest with an id wins, so a sink that wakes from a freeze cannot undo what its successor wrote. */
    async save(deliveries: Delivery[]): Promise<void> {
      const latest = [...new Map(deliveries.map((delivery) => [delivery.id, delivery])).values()];
      await sql.use((database) => database.transact((tables) => writeDeliveries(tables, latest)));
    },
    get: async (id: string): Promise<Delivery | undefined> =>
      (await sql.use((tables) => readDeliveries(tables, [id])))[0],
    channels: () => sql.use((tables) => namesIn(tables, 'dms_delivery')),
    list: ({ channel, state }: DeliveryFilters, paging: Paging): Promise<Page<Delivery>> =>
      sql.use(async (tables) => {
        let newest = tables.query
          .selectFrom('dms_delivery')
          .select('place')
          .where('place', '<', boundOf(paging))
          .orderBy('place', 'desc')
          .limit(paging.limit + 1);
        if (channel !== undefined) newest = newest.where('channel', '=', indexed(channel));
        // One range for each state lets two indexes serve every filter.
        const ranges = [];
        for (const each of state ? [state] : deliveryStates) {
          ranges.push((await newest.where('state', '=', each).execute()).map(({ place }) => place));
        }
        const { items, next } = mergePage(ranges, paging);
        return { items: await readDeliveries(tables, items), next };
      }),
  };
}
