import { messageKey } from '../../topics/message-fields.ts';
import type { Removal } from '../../topics/removals.ts';
import type { Connection } from './connection.ts';
import { withinLimits } from './limits.ts';
import { scan } from './tables/scan.ts';
import type { Identity } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';

/** Notes when a site deleted a message. The message itself stays, and may even arrive later. */
export function removalStore(sql: Connection<Tables>) {
  return {
    /** The earliest time since the message was last there wins. */
    save: async (removals: Removal[]): Promise<void> => {
      const back = removals.filter(({ removedAt }) => removedAt === null).map(({ source, id }) => ({ source, id }));
      const rows = [...Map.groupBy(removals, messageKey).values()]
        .flatMap((history) => history.slice(history.findLastIndex(({ removedAt }) => removedAt === null) + 1))
        .map(({ source, id, removedAt }) => withinLimits({ source, id, removed_at: removedAt as number }));
      await sql.use((database) =>
        database.transact(async (tables) => {
          await tables.delete('dms_removal', back);
          await tables.keepBest('dms_removal', rows, (a, b) => b.removed_at - a.removed_at);
        }),
      );
    },
    /** When each was removed, or null if it was not. */
    async timesOf(messages: Identity[]): Promise<(number | null)[]> {
      const rows = await sql.use((tables) =>
        tables.find(
          'dms_removal',
          messages.map(({ source, id }) => ({ source, id })),
        ),
      );
      const times = new Map(rows.map((row) => [messageKey(row), row.removed_at]));
      return messages.map((message) => times.get(messageKey(message)) ?? null);
    },
    all: (): AsyncIterable<Removal> =>
      scan(sql, 'dms_removal', (rows) =>
        rows.map(({ source, id, removed_at }) => ({ source, id, removedAt: removed_at })),
      ),
  };
}
