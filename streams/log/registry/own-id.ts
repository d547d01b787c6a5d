import { schemaIdOf, withSchemaId } from '../../../topics/wire.ts';

/**
 * A record that carries an outside registry's id has Tingfeng's own in this header. So it can be read while the
 * registry is down, after it has been replaced, and by a process that has not been told of it yet.
 */
export const OWN_ID_HEADER = 'tingfeng-schema';

/** A fetched record's value, as it was before it was given the registry's id. */
export function withOwnId(record: { value: Buffer | null; headers?: Record<string, unknown> }): Buffer | null {
  const { value, headers } = record;
  const header = headers?.[OWN_ID_HEADER];
  if (!value || !Buffer.isBuffer(header) || schemaIdOf(value) === undefined) return value;
  return withSchemaId(value, Number(header.toString()) >>> 0);
}
