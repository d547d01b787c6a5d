import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { catalogue } from '../../topics/catalogue.ts';
import { releasedSchemas, versionsOf } from '../../topics/schemas.ts';

const published = catalogue.filter(({ audience }) => audience === 'public');

test('the manual lists each public topic with its record, key, partitions and retention', () => {
  const manual = readFileSync(new URL('../../docs/topics.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `([a-z-]+)` \| `([A-Z]\w+)` \| (.+?) \| (.+?) \| (.+?) \|/gm)];
  assert.deepEqual(
    rows.map((row) => row.slice(1)),
    published.map(({ name, records, keyedBy, singlePartition, retention: { latestOnly, days } }) => [
      name,
      records.map((shape) => shape.name).join(),
      keyedBy,
      singlePartition ? '1' : 'many',
      [latestOnly && 'latest per key', days && `${days} day${days > 1 ? 's' : ''}`].filter(Boolean).join(', '),
    ]),
  );
});

/** Each field of each record in a schema, with its type. */
function fieldsIn({ text }: { text: string }) {
  const fields: string[] = [];
  JSON.parse(text, (_, node) => {
    if (typeof node === 'string') return node.replace(/^tingfeng\./, '');
    for (const { name, type } of node?.fields ?? []) fields.push(`${node.name}.${name}: ${JSON.stringify(type)}`);
    return ['record', 'enum'].includes(node?.type) ? node.name : node;
  });
  return fields;
}

// Avro allows both, but a consumer that reads with the writer's schema would miss the field, or get a number for a date.
test('no field of a public record goes, or changes its type', () => {
  for (const versions of published.flatMap(({ records }) => records.map(versionsOf))) {
    const today = new Set(fieldsIn(versions.at(-1)));
    assert.deepEqual(
      versions.flatMap(fieldsIn).filter((field) => !today.has(field)),
      [],
    );
  }
});

test('a released public schema is never edited, since records elsewhere carry its id', () => {
  const ids = Object.fromEntries(releasedSchemas.map(({ name, version, id }) => [`${name}.${version}`, id]));
  assert.partialDeepStrictEqual(ids, {
    'InboundMessage.1': 1339332742,
    'Message.1': 558767713,
    'Removal.1': 935472883,
    'Erasure.1': 1413675830,
    'Alert.1': 31833811,
    'Alert.2': 1023380026,
    'Filing.1': 77408597,
    'Delivery.1': 1670991701,
    'Hotspot.1': 867831648,
    'Hotspot.2': 1240071639,
    'Ranking.1': 1445963178,
    'Ranking.2': 553291018,
    'Membership.1': 1898662690,
    'LinkRanking.1': 126884401,
    'SourceHealth.1': 523676700,
    'DeadLetter.1': 733192264,
  });
});
