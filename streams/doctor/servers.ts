import { isUrl } from '../settings/archive-settings.ts';
import type { Settings } from '../settings/settings.ts';
import { CONNECT_MS, Connection } from '../stores/connection.ts';
import { type Address, addressOf } from '../stores/search/opensearch/address.ts';
import { attempt, type Finding, fault, ok, skewOf, warning } from './findings.ts';

/** Enough for the longest text. */
const LEAST_PACKET_BYTES = 8 * 2 ** 20;

async function* checkMysql(url: string): AsyncGenerator<Finding> {
  const connection = await (await import('mysql2/promise')).createConnection({ uri: url, connectTimeout: CONNECT_MS });
  await using _ = { [Symbol.asyncDispose]: () => connection.end() };
  const askedAt = Date.now();
  const [rows] = await connection.query(`SELECT VERSION() AS version, DATABASE() AS chosen, UNIX_TIMESTAMP() AS now,
    @@max_allowed_packet AS packet, @@read_only AS readOnly, @@innodb_flush_log_at_trx_commit AS flush`);
  const [{ version, chosen, now, packet, readOnly, flush } = {}] = rows as Record<string, string | number>[];
  yield ok('MySQL', `${version} answers.`);
  yield* skewOf('MySQL', Number(now) * 1000, askedAt);
  if (!chosen) yield fault('MySQL', 'The URL names no database.', 'End "tables" with one, such as /tingfeng.');
  if (readOnly !== 0 && readOnly !== 'OFF') yield fault('MySQL', 'It is read-only.', 'Point "tables" at the primary.');
  if (Number(packet) < LEAST_PACKET_BYTES)
    yield warning(
      'MySQL',
      `max_allowed_packet is ${packet}, so a long message becomes a dead letter.`,
      'Raise it to 8M or more.',
    );
  if (flush !== 1 && flush !== 3)
    yield warning(
      'MySQL',
      `innodb_flush_log_at_trx_commit is ${flush}, so a crash can lose rows for good.`,
      'Set it to 1.',
    );
}

async function* checkMongodb(url: string): AsyncGenerator<Finding> {
  const client = new (await import('mongodb')).MongoClient(url, { serverSelectionTimeoutMS: CONNECT_MS });
  await using _ = { [Symbol.asyncDispose]: () => client.close() };
  const db = client.db();
  // Unlike the two below, this needs rights.
  await db.collection('dms_comment').findOne({}, { projection: { _id: 1 } });
  yield ok('MongoDB', `${(await db.command({ buildInfo: 1 })).version} answers.`);
  const askedAt = Date.now();
  const { localTime, isWritablePrimary } = await db.command({ hello: 1 });
  yield* skewOf('MongoDB', Number(localTime), askedAt);
  if (!isWritablePrimary) yield fault('MongoDB', 'It is not the primary.', 'Name the replica set in "documents".');
}

async function* checkSearch(url: string): AsyncGenerator<Finding> {
  const { node, index, auth } = addressOf(url) as Address;
  const client = new (await import('@opensearch-project/opensearch')).Client({ node, auth, maxRetries: 0 });
  await using _ = { [Symbol.asyncDispose]: async () => client.close() };
  const get = async (path: string, ...ignore: number[]) =>
    (await client.transport.request({ method: 'GET', path }, { ignore })).body;
  // A user may have rights to the index and none to the cluster.
  const indices = await get(`/${index}/_settings`, 404);
  yield ok('search', `${(await get('/', 403)).version?.number ?? 'The server'} answers.`);
  if (/"(write|read_only\w*)":"true"/.test(JSON.stringify(indices)))
    yield fault(
      'search',
      `The index ${index} is blocked for writing.`,
      "Free space on the server's disk, and lift the block.",
    );
  if ((await get('/_cluster/health', 403)).status === 'red')
    yield fault('search', 'The cluster is red, so some shards are missing.', 'Ask it _cluster/allocation/explain.');
}

/** Through a `Connection`, which keeps the password out of a driver's errors. */
function ask(product: string, key: string, url: string | undefined, check: (url: string) => AsyncIterable<Finding>) {
  if (!url) return [];
  const connection = Connection.toServer(product, url, async () => ({ close: async () => {} }));
  const remedy = `Check that it is running, and the address, user and password in "${key}".`;
  return attempt(product, remedy, () => connection.use(() => Array.fromAsync(check(url))));
}

async function checkBucket(settings: Settings): Promise<Finding[]> {
  await (await import('../archive/shelves/shelf.ts')).shelfOf(settings).read('no-such-file', 0, 1);
  return [ok('S3', 'The bucket answers.')];
}

export async function checkServers(settings: Settings): Promise<Finding[]> {
  const { tables, documents, search, archive } = settings;
  const remedy = 'Check that the bucket exists, and the address and keys in "archive".';
  const checks = await Promise.all([
    ask('MySQL', 'tables', tables, checkMysql),
    ask('MongoDB', 'documents', documents, checkMongodb),
    ask('search', 'search', search, checkSearch),
    archive.enabled && isUrl(archive.to ?? '') ? attempt('S3', remedy, () => checkBucket(settings)) : [],
  ]);
  return checks.flat();
}
