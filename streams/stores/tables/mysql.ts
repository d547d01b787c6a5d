import type { Socket } from 'node:net';
import { CompiledQuery, Kysely, MysqlDialect, sql } from 'kysely';
import { createPool } from 'mysql2';
import { Mistake } from '../../../processors/mistake.ts';
import { CONNECT_MS, SILENCE_MS } from '../connection.ts';
import { migrate } from './mysql-migration.ts';
import type { Row, Schema } from './schema.ts';
import { type Dialect, Tables } from './tables.ts';

const session = [
  // Whatever the server's defaults are: the driver's escaping is safe only in UTF-8 and with backslash escapes on.
  `SET NAMES utf8mb4, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1,
    innodb_lock_wait_timeout = 20`,
  // Takes no locks on gaps, so that writers of different messages never wait for each other.
  'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
];

const STATEMENT_BYTES = 1024 * 1024;
/** Room for the words around the values. */
const SYNTAX_BYTES = 4096;

/** What a row takes in a statement, at most: escaping doubles only characters of one byte. */
function sizeOf(row: Row): number {
  let bytes = 0;
  for (const column in row) {
    const value = row[column];
    bytes += typeof value === 'string' ? 3 * value.length + 4 : 32;
  }
  return bytes;
}

function dialectFor(packetBytes: number, escape: (values: Row[string][]) => string): Dialect {
  const room = packetBytes - SYNTAX_BYTES;
  return {
    *split(rows) {
      let run: Row[] = [];
      let bytes = 0;
      for (const row of rows) {
        const size = sizeOf(row);
        if (size > room && Buffer.byteLength(escape(Object.values(row))) > room) {
          const limit = packetBytes.toLocaleString('en');
          throw new Mistake('unstorable', `A row is over MySQL's max_allowed_packet of ${limit} bytes. Raise that.`);
        }
        if (run.length > 0 && bytes + size > Math.min(room, STATEMENT_BYTES)) {
          yield run;
          [run, bytes] = [[], 0];
        }
        run.push(row);
        bytes += size;
      }
      if (run.length > 0) yield run;
    },
    onDuplicate: (insert, [first], columns) =>
      insert.onDuplicateKeyUpdate(
        columns.length === 0
          ? { [first]: sql.id(first) }
          : Object.fromEntries(columns.map((column) => [column, sql`VALUES(${sql.id(column)})`])),
      ),
  };
}

export async function openTables(url: string): Promise<Tables> {
  const pool = createPool({ uri: url, charset: 'UTF8MB4_BIN', connectionLimit: 4, connectTimeout: CONNECT_MS });
  pool.on('connection', (connection) => {
    const { stream } = connection as unknown as { stream: Socket };
    stream.setTimeout(SILENCE_MS, () => stream.destroy(new Error(`No answer in ${SILENCE_MS / 1000} seconds`)));
  });
  const query = new Kysely<Schema>({
    dialect: new MysqlDialect({
      pool,
      async onCreateConnection(connection) {
        for (const statement of session) await connection.executeQuery(CompiledQuery.raw(statement));
      },
    }),
  });
  try {
    await migrate(query);
    const { bytes } = await query.selectNoFrom(sql<number>`@@max_allowed_packet`.as('bytes')).executeTakeFirstOrThrow();
    return new Tables(query, dialectFor(bytes, pool.escape.bind(pool)));
  } catch (error) {
    // The first error is the one that explains.
    await query.destroy().catch(() => {});
    throw error;
  }
}
