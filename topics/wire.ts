import avro from 'avsc';
import { versionsOf } from './schemas.ts';
import type { Topic, TopicInfo } from './topic.ts';

/** Confluent's framing: a zero byte, then the schema's id in four bytes, then the Avro body. */
export const HEADER_BYTES = 5;
const SLAB_BYTES = 256 * 1024;

interface Codec {
  /** By the record's `kind`. */
  writers: Map<string | undefined, { id: number; type: avro.Type }>;
  /** By the id of the schema that wrote the record. */
  readers: Map<number, { type: avro.Type; resolver: avro.Resolver | undefined }>;
}

const codecs = new Map<TopicInfo, Codec>();

function compile(topic: TopicInfo): Codec {
  const codec: Codec = { writers: new Map(), readers: new Map() };
  for (const shape of topic.records) {
    const [current, ...older] = versionsOf(shape)
      .map(({ id, text }) => ({ id, type: avro.Type.forSchema(JSON.parse(text), { omitRecordMethods: true }) }))
      .reverse();
    if (!current) continue;
    const { type } = current;
    codec.writers.set(shape.kind, current);
    codec.readers.set(current.id, { type, resolver: undefined });
    for (const past of older) codec.readers.set(past.id, { type, resolver: type.createResolver(past.type) });
  }
  return codec;
}

// Records are cut from a shared slab, which saves an allocation and a copy for each.
let slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
let used = 0;

export function encode(topic: TopicInfo, value: object): Buffer {
  const { kind } = value as { kind?: string };
  const writer = codecs.getOrInsertComputed(topic, compile).writers.get(kind);
  if (!writer) throw new Error(`${topic.name} carries no record of kind ${kind}`);
  let end = writer.type.encode(value, slab, used + HEADER_BYTES);
  if (end < 0) {
    const size = slab.length - end - used;
    slab = Buffer.allocUnsafeSlow(Math.max(size, SLAB_BYTES));
    used = 0;
    end = writer.type.encode(value, slab, HEADER_BYTES);
  }
  const framed = slab.subarray(used, end);
  framed[0] = 0;
  framed.writeUInt32BE(writer.id, 1);
  used = end;
  return framed;
}

export function decode<T>(topic: Topic<T>, framed: Buffer): T {
  const id = schemaIdOf(framed);
  if (id === undefined) throw new Error('The record is not Avro in Confluent framing');
  const reader = codecs.getOrInsertComputed(topic, compile).readers.get(id);
  if (!reader) throw new Error(`Schema ${id} is not one of the schemas of ${topic.name}`);
  const { value, offset } = reader.type.decode(framed, HEADER_BYTES, reader.resolver);
  if (offset !== framed.length) throw new Error(`The record does not fit schema ${id}`);
  return value as T;
}

/** Undefined unless the value is in Confluent's framing. */
export function schemaIdOf(value: Buffer | null): number | undefined {
  return value && value.length >= HEADER_BYTES && value[0] === 0 ? value.readUInt32BE(1) : undefined;
}

/** A copy, since one value may be on its way to several partitions. */
export function withSchemaId(framed: Buffer, id: number): Buffer {
  const copy = Buffer.from(framed);
  copy.writeUInt32BE(id, 1);
  return copy;
}
