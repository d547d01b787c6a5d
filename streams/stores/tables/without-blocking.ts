import { setTimeout as sleep } from 'node:timers/promises';
import { type Kysely, SqliteIntrospector, sql } from 'kysely';
import { isBusy } from '../../sqlite.ts';
import type { Schema } from './schema.ts';
import type { Tables } from './tables.ts';

const PATIENCE_MS = 5000;
const RETRY_MS = 3;

/** A transaction for a thread that must stay awake. SQLite's own wait for a lock would stop its timers and sockets. */
export async function transactWithoutBlocking<T>(
  { query }: Tables,
  work: (transaction: Kysely<Schema>) => Promise<T>,
): Promise<T> {
  if (!(query.introspection instanceof SqliteIntrospector)) return query.transaction().execute(work);
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await query.connection().execute(async (connection) => {
        const { rows } = await sql<{ timeout: number }>`PRAGMA busy_timeout`.execute(connection);
        await sql`PRAGMA busy_timeout = 0`.execute(connection);
        try {
          return await connection.transaction().execute(work);
        } finally {
          await sql`PRAGMA busy_timeout = ${sql.lit(rows[0]?.timeout)}`.execute(connection);
        }
      });
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
    }
  }
}
