import type { Connection } from '../connection.ts';
import type { Key, Table } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';

/** Of rows in one transaction. Other writers wait for no more than this. */
export const SLICE = 200;

export type Sql = Connection<Tables>;

/** Work that yields after each slice, with how many rows that took. It may be dropped there, and begun again. */
export type Slices = AsyncIterable<number>;

/** Repeats a step until it finds less than a whole slice. */
export async function* untilDone(step: () => Promise<number>): Slices {
  for (let count = SLICE; count >= SLICE; yield count) count = await step();
}

/** Deletes the rows that `choose` finds, a slice at a time. For rows that nothing makes young again. */
export function deleting<Name extends Table>(
  sql: Sql,
  table: Name,
  choose: (query: Tables['query']) => { limit(count: number): { execute(): Promise<Key<Name>[]> } },
): Slices {
  return untilDone(() =>
    sql.use(async (tables) => {
      const keys = await choose(tables.query).limit(SLICE).execute();
      await tables.delete(table, keys);
      return keys.length;
    }),
  );
}

/** The monitors that a table has rows of, removed ones too, by one seek for each. */
export function monitorsIn(sql: Sql, table: 'dms_membership' | 'dms_ranking'): Promise<string[]> {
  return sql.use(async ({ query }) => {
    const first = query.selectFrom(table).select('monitor').orderBy('monitor').limit(1);
    const names: string[] = [];
    for (let row = await first.executeTakeFirst(); row;) {
      names.push(row.monitor);
      row = await first.where('monitor', '>', row.monitor).executeTakeFirst();
    }
    return names;
  });
}
