import type { ExpressionBuilder } from 'kysely';
import type { Schema } from '../tables/schema.ts';
import type { Tables } from '../tables/tables.ts';
import { SLICE, type Slices, type Sql, untilDone } from './slices.ts';

type Where = ExpressionBuilder<Schema, 'dms_user'>;
type Condition = (where: Where) => ReturnType<Where['and']>;
type Change = (query: Tables['query'], chosen: Condition) => Promise<unknown>;

function changing(sql: Sql, isDue: Condition, change: Change): Slices {
  return untilDone(() =>
    sql.use(async ({ query }) => {
      const due = await query.selectFrom('dms_user').select(['source', 'author']).where(isDue).limit(SLICE).execute();
      for (const [source, own] of Map.groupBy(due, (user) => user.source)) {
        const authors = own.map(({ author }) => author);
        // Asked again, since one may have posted meanwhile.
        await change(query, (where) =>
          where.and([where('source', '=', source), where('author', 'in', authors), isDue(where)]),
        );
      }
      return due.length;
    }),
  );
}

/** An author who was stored with no date counts as seen `now`. */
export async function* expireAuthors(sql: Sql, before: number, now: number): Slices {
  const dating = changing(
    sql,
    (where) => where('seen_until', 'is', null),
    (query, chosen) => query.updateTable('dms_user').set({ seen_until: now }).where(chosen).execute(),
  );
  for await (const _ of dating) yield 0;
  yield* changing(
    sql,
    (where) => where('seen_until', '<', before),
    (query, chosen) => query.deleteFrom('dms_user').where(chosen).execute(),
  );
}
