import { createRequire } from 'node:module';
import avro from 'avsc';
import { messageFields } from '../../../topics/message-fields.ts';
import { HEADER_BYTES } from '../../../topics/wire.ts';

const { Tap } = createRequire(import.meta.url)('avsc/lib/utils');
const FIELDS = [...Object.keys(messageFields), 'time'];

/** One too long for a number keeps its digits, as an id must. */
const exactLong = avro.types.LongType.__with({
  fromBuffer(bytes: Buffer): number | string {
    const value = bytes.readBigInt64LE();
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  },
  toBuffer: (value: number | string) => Buffer.from(BigInt64Array.of(BigInt(value)).buffer),
  fromJSON: (value: number) => value,
  toJSON: Number,
  isValid: (value: unknown) => typeof value === 'number',
  compare: (a: number, b: number) => Math.sign(a - b),
});

class MicrosAsMillis extends avro.types.LogicalType {
  override _fromValue(micros: number): number {
    return Math.floor(micros / 1000);
  }

  override _toValue(millis: number): number {
    return millis * 1000;
  }
}

/** How an outside producer's schema is compiled. */
export const foreignTypeOptions: Partial<avro.ForSchemaOptions> = {
  logicalTypes: { 'timestamp-micros': MicrosAsMillis },
  typeHook: (schema) => (schema === 'long' ? exactLong : undefined),
};

/** avsc looks for the end of the bytes only when it is done, and would believe a broken record's list of billions. */
function tapOn(framed: Buffer): { pos: number } {
  let position = HEADER_BYTES;
  return Object.defineProperty(new Tap(framed), 'pos', {
    get: () => position,
    set(next: number) {
      if (!(next >= position && next <= framed.length)) throw new Error('the record is cut short');
      position = next;
    },
  });
}

/** A message's fields, by name, as JSON. They are then validated like any other producer's. */
export function toJson(type: avro.Type, framed: Buffer): Buffer {
  const tap = tapOn(framed);
  const record = (type as unknown as { _read(from: object): Record<string, unknown> | null })._read(tap);
  if (tap.pos !== framed.length) throw new Error('the record is longer than its schema');
  return Buffer.from(JSON.stringify(Object.fromEntries(FIELDS.map((field) => [field, record?.[field] ?? undefined]))));
}
