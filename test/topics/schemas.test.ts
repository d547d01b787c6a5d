import assert from 'node:assert/strict';
import { test } from 'node:test';
import avro from 'avsc';
import * as fc from 'fast-check';
import { alerts } from '../../topics/alerts.ts';
import { catalogue } from '../../topics/catalogue.ts';
import { deadLetters } from '../../topics/dead-letters.ts';
import { releasedSchemas, versionsOf } from '../../topics/schemas.ts';
import { keyOf, type Topic } from '../../topics/topic.ts';
import { decode, encode } from '../../topics/wire.ts';

const typeOf = ({ text }: { text: string }) => avro.Type.forSchema(JSON.parse(text));
const records = catalogue.flatMap((topic) => topic.records.map((shape) => ({ topic: topic as Topic<object>, shape })));

test('every schema in the code has been released (if not, run "npm run schemas")', () => {
  const released = releasedSchemas.map(({ id }) => id);
  const missing = records.flatMap(({ shape }) => versionsOf(shape)).filter(({ id }) => !released.includes(id));
  assert.deepEqual(
    missing.map(({ name }) => name),
    [],
  );
  assert.equal(new Set(released).size, released.length);
});

test('a record written with any released schema still opens', () => {
  for (const schema of releasedSchemas) {
    const reader = records.find(({ shape }) => shape.name === schema.name);
    assert.ok(reader, `no topic reads ${schema.name} any more`);
    const written = typeOf(schema).random();
    const header = Buffer.alloc(5);
    header.writeUInt32BE(schema.id, 1);
    const read = decode(reader.topic, Buffer.concat([header, typeOf(schema).toBuffer(written)]));
    assert.ok(typeOf(versionsOf(reader.shape).at(-1)!).isValid(read), `${schema.name}.${schema.version}`);
  }
});

test("a consumer built on an earlier schema of a public topic can read today's records", () => {
  for (const { shape } of records.filter(({ topic }) => topic.audience === 'public')) {
    const types = versionsOf(shape).map(typeOf);
    for (const earlier of types) assert.doesNotThrow(() => earlier.createResolver(types.at(-1)!), shape.name);
  }
});

test('records of any size come back whole, however many share a slab', () => {
  const letter = (size: number) => ({
    stage: '听风🫣',
    reason: 'x'.repeat(size),
    failedAt: 1,
    topic: 't',
    partition: 0,
    offset: 2 ** 40,
    key: '',
    value: null,
  });
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(300), fc.nat(600_000)), { maxLength: 8 }), (sizes) => {
      const framed = sizes.map((size) => encode(deadLetters, letter(size)));
      assert.deepEqual(structuredClone(framed.map((bytes) => decode(deadLetters, bytes))), sizes.map(letter));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('bytes that are not a record of the topic are refused with the reason', () => {
  const framed = encode(alerts, typeOf(versionsOf(alerts.records[0]!).at(-1)!).random());
  assert.throws(() => decode(alerts, Buffer.from('{"text":""}')), /Confluent framing/);
  assert.throws(() => decode(deadLetters, framed), /not one of the schemas of dead-letters/);
  assert.throws(() => decode(alerts, framed.subarray(0, -3)), /does not fit/);
});

test('different sources and ids never share a key', () => {
  assert.equal(new Set([keyOf('a/b', 'c'), keyOf('a', 'b/c'), keyOf('a%2Fb', 'c')]).size, 3);
});
