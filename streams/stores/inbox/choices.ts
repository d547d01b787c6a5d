import { sql } from 'kysely';
import type { Tables } from '../tables/tables.ts';
import { HASHED } from './places.ts';

const MOST_CHOICES = 300;
const columns = { dms_inbox_label: 'label', dms_delivery: 'channel' } as const;

/** The names in an index that follow a prefix, by one seek for each. DISTINCT would read every row. */
export async function namesIn({ query }: Tables, table: keyof typeof columns, prefix = ''): Promise<string[]> {
  const column = sql.ref<string>(columns[table]);
  const first = query.selectFrom(table).select(column.as('name')).orderBy(column).limit(1);
  const names: string[] = [];
  for (let last = prefix; names.length < MOST_CHOICES;) {
    const found = await first.where(column, '>', last).executeTakeFirst();
    if (!found?.name.startsWith(prefix)) break;
    last = found.name;
    if (!last.startsWith(prefix + HASHED)) names.push(last.slice(prefix.length));
  }
  return names;
}
