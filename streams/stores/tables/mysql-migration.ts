import { type Kysely, sql } from 'kysely';
import { migrationSteps } from './migrations.ts';
import type { Schema } from './schema.ts';

type Ledger = { tingfeng_migration: { step: number; finished_at: number | null } };

const LOCK_SECONDS = 20;
/** What the server says to a step that has already run. */
const repeated = new Set(['ER_TABLE_EXISTS_ERROR', 'ER_DUP_FIELDNAME', 'ER_DUP_KEYNAME', 'ER_DUP_ENTRY']);

function stepsFor(serverVersion: string): string[] {
  // Plain utf8mb4_bin ignores trailing spaces, and the two servers have different names for the collation that doesn't.
  const collation = serverVersion.includes('MariaDB') ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin';
  const table = `ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE ${collation}`;
  return migrationSteps({
    integer: 'BIGINT',
    text: 'LONGTEXT',
    name: (characters) => `VARCHAR(${characters})`,
    table,
    narrowTable: table,
  });
}

/** Runs the steps that the database has not had yet, under a lock that dies with its connection. */
export function migrate(query: Kysely<Schema>): Promise<void> {
  return query.connection().execute(async (connection) => {
    const lock = sql`CONCAT('tingfeng.', CRC32(COALESCE(DATABASE(), '')))`;
    const { locked, version } = await connection
      .selectNoFrom([sql`GET_LOCK(${lock}, ${LOCK_SECONDS})`.as('locked'), sql<string>`VERSION()`.as('version')])
      .executeTakeFirstOrThrow();
    if (!locked) throw new Error('Another process is still migrating the database');
    await runSteps(connection as unknown as Kysely<Ledger>, stepsFor(version));
    await sql`DO RELEASE_LOCK(${lock})`.execute(connection);
  });
}

/** MySQL cannot put a change of schema in a transaction, so the ledger notes each step before it and after. */
async function runSteps(db: Kysely<Ledger>, steps: string[]): Promise<void> {
  const ledger = 'tingfeng_migration';
  // Asking first lets a current database open for a user who may not create tables.
  if ((await sql`SHOW TABLES LIKE ${ledger}`.execute(db)).rows.length === 0) {
    await sql`CREATE TABLE ${sql.id(ledger)} (step INT NOT NULL PRIMARY KEY, finished_at BIGINT)
      ENGINE = InnoDB CHARACTER SET utf8mb4`.execute(db);
  }
  const begun = await db.selectFrom(ledger).selectAll().orderBy('step').execute();
  if (begun.some(({ step }) => step >= steps.length)) {
    throw new Error('The database was written by a newer Tingfeng. Upgrade to open it.');
  }
  for (const [step, statement] of steps.entries()) {
    if (begun[step]?.finished_at) continue;
    const interrupted = step < begun.length;
    if (!interrupted) await db.insertInto(ledger).values({ step }).execute();
    try {
      await sql.raw(statement).execute(db);
    } catch (error) {
      if (!repeated.has(String((error as NodeJS.ErrnoException).code))) throw error;
      if (!interrupted) {
        // The table is another program's, and the next attempt must not take it for ours.
        await db.deleteFrom(ledger).where('step', '=', step).execute();
        throw new Error(`${(error as Error).message}. Give Tingfeng a database of its own.`);
      }
    }
    await db.updateTable(ledger).set({ finished_at: Date.now() }).where('step', '=', step).execute();
  }
}
