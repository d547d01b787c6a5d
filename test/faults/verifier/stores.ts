import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { AwsClient } from 'aws4fetch';
import { MongoClient } from 'mongodb';
import { createConnection } from 'mysql2/promise';
import type { Settings } from '../../../streams/settings/settings.ts';

// These use each server's own driver, and none of Tingfeng's code for stores.

export async function select({ tables, data }: Settings, query: string, file = 'tables.db') {
  if (tables && file === 'tables.db') {
    await using connection = await createConnection(tables);
    return (await connection.query(query))[0] as Record<string, string>[];
  }
  using db = new DatabaseSync(join(data, file), { timeout: 30_000 });
  return db.prepare(query).all() as Record<string, string>[];
}

async function comments(settings: Settings) {
  if (!settings.documents)
    return (await select(settings, 'SELECT document FROM dms_comment', 'documents.db')).map(({ document }) =>
      JSON.parse(document),
    );
  await using client = new MongoClient(settings.documents);
  return await client.db().collection('dms_comment').find().toArray();
}

/** Whether the bucket holds the bytes that each row of the archive's index points at. */
async function captures(settings: Settings) {
  const place = URL.parse(settings.archive.to ?? '');
  if (!place) return [];
  const bucket = new AwsClient({
    accessKeyId: place.username,
    secretAccessKey: place.password,
    service: 's3',
    region: 'us-east-1',
  });
  const files = [];
  for (const { file, needed } of await select(
    settings,
    'SELECT file, max(start + length) AS needed FROM dms_capture GROUP BY file',
  )) {
    const answer = await bucket.fetch(`http://${place.host}${place.pathname}/${file}`, { method: 'HEAD' });
    files.push({ file, whole: answer.ok && Number(answer.headers.get('content-length')) >= needed });
  }
  return files;
}

export async function readStores(settings: Settings) {
  const columns = 'source, id, text, likes, sentiment, version';
  const from = async (home: string, tables = home) =>
    (await select(settings, `SELECT ${columns} FROM ${tables} JOIN dms_entry USING (source, id)`)).map((row) => ({
      ...row,
      home,
    }));
  return {
    messages: [
      ...(await from('dms_note', 'dms_note JOIN dms_note_weight USING (source, id)')),
      ...(await from('dms_message')),
      ...(await from('dms_rejected')),
      ...(await comments(settings)).map((document) => ({ ...document, home: 'dms_comment' })),
    ],
    alerts: await select(settings, 'SELECT rule, source, message_id FROM dms_alert'),
    inbox: await select(settings, 'SELECT notice FROM dms_inbox'),
    hotspots: await select(
      settings,
      'SELECT id, title, count, positive, negative, updated_at, merged_into FROM dms_hotspot',
    ),
    memberships: await select(
      settings,
      'SELECT source, message_id, hotspot_id FROM dms_membership WHERE hotspot_id IS NOT NULL',
    ),
    deliveries: await select(settings, 'SELECT delivery_id, state FROM dms_delivery'),
    captures: await captures(settings),
  };
}
