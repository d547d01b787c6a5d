import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Figures by name. A name ends in its unit. */
export type Figures = Record<string, number>;

function rowsIn(file: string, name: string): Figures {
  using db = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
  const figures: Figures = {};
  const tables = db.prepare(`SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'shadow')`);
  for (const table of tables.all().map((row) => String(row.name))) {
    const counting =
      table === 'state'
        ? `SELECT 'state:' || shelf AS part, count(*) AS count FROM state GROUP BY shelf`
        : `SELECT '${table}' AS part, count(*) AS count FROM "${table}"`;
    for (const { part, count } of db.prepare(counting).all()) figures[`${name} ${String(part)} rows`] = Number(count);
  }
  return figures;
}

/** The size of each database and journal in a data folder, and the rows of each table, topic and shelf of task state. */
export function measureFolder(folder: string): Figures {
  const figures: Figures = {};
  for (const name of readdirSync(folder).filter((each) => /\.db(-wal)?$/.test(each))) {
    figures[`${name} MB`] = statSync(join(folder, name)).size / 1e6;
    if (name.endsWith('.db')) Object.assign(figures, rowsIn(join(folder, name), name));
  }
  return figures;
}
