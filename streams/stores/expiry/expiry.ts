import type { Connection } from '../connection.ts';
import type { Documents } from '../documents/documents.ts';
import { expireAlerts } from './alerts.ts';
import { expireAuthors } from './authors.ts';
import { expireHotspots } from './hotspots.ts';
import { expireMessages, expireRemovals } from './messages.ts';
import type { Sql } from './slices.ts';

const name = 'retention';

/** Removes what is older than a time, in slices. Each step may be cut short, repeated, or run twice at once. */
export function expiryStore(sql: Sql, documents: Connection<Documents>) {
  return {
    messages: (order: Parameters<typeof expireMessages>[2]) => expireMessages(sql, documents, order),
    removals: (before: number) => expireRemovals(sql, before),
    authors: (before: number, now: number) => expireAuthors(sql, before, now),
    alerts: (before: number) => expireAlerts(sql, before),
    hotspots: (before: number) => expireHotspots(sql, before),

    /** Makes `owner` the one that sweeps. The very first sweep counts from `now`. */
    claim: (owner: string, now: number): Promise<void> =>
      sql.use(async (tables) => {
        await tables.insertNew('dms_sweep', [{ name, owner, time: now }]);
        await tables.query.updateTable('dms_sweep').set({ owner }).where('name', '=', name).execute();
      }),
    /** Moves the sweep's time to what `next` makes of it. Null if another process has claimed the sweep since. */
    advance: (owner: string, next: (time: number) => number): Promise<number | null> =>
      sql.use(async (tables) => {
        const [held] = await tables.find('dms_sweep', [{ name }]);
        if (held?.owner !== owner) return null;
        const time = next(held.time);
        await tables.query.updateTable('dms_sweep').set({ time }).where('owner', '=', owner).execute();
        return time;
      }),
    release: (): Promise<void> => sql.use((tables) => tables.delete('dms_sweep', [{ name }])),
  };
}
