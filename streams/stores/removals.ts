import type { Removal } from '../../topics/removals.ts';
import type { Connection } from './connection.ts';
import { withinLimits } from './limits.ts';
import { identityOf } from './message-rows.ts';
import { scan } from './tables/scan.ts';
import type { Tables } from './tables/tables.ts';

/** Notes when a site deleted a message. The message itself stays, and may even arrive later. */
export function removalStore(sql: Connection<Tables>) {
  return {
    /** The earliest time wins. */
    save: async (removals: Removal[]): Promise<void> => {
      const rows = removals.map(({ source, id, removedAt }) => withinLimits({ source, id, removed_at: removedAt }));
      await sql.use((database) =>
        database.transact((tables) => tables.keepBest('dms_removal', rows, (a, b) => b.removed_at - a.removed_at)),
      );
    },
    /** For messages that are back on their site, by the keys of their tombstones. */
    withdraw: (keys: string[]): Promise<void> =>
      sql.use((tables) => tables.delete('dms_removal', keys.map(identityOf))),
    all: (): AsyncIterable<Removal> =>
      scan(sql, 'dms_removal', (rows) =>
        rows.map(({ source, id, removed_at }) => ({ source, id, removedAt: removed_at })),
      ),
  };
}
