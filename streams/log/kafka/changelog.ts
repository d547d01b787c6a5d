import { randomUUID } from 'node:crypto';
import { logger } from '../../logger.ts';
import type { StateChange, StateReader } from '../log.ts';
import type { Connection } from './connection.ts';
import { edgeOf, type Place } from './offsets.ts';
import { Reader, type ReadRecord } from './reader.ts';
import type { StateCopy } from './state-cache.ts';
import type { OutgoingRecord } from './writer.ts';

/**
 * A partition's first record gives it a random identity, and compaction leaves it there. It tells a copy of this
 * changelog from a copy of one with the same name, on another cluster or since deleted.
 */
const IDENTITY_KEY = 'identity';

/** No processor has a table with no name. */
const POSITION = { table: '', key: 'position' };

/** The input's offset, kept with the state that it led to. */
export const positionChange = (position: number): StateChange => ({
  ...POSITION,
  value: String(position),
  dueAt: null,
});
export const positionIn = (state: StateReader): number => Number(state.get(POSITION.table, POSITION.key) ?? 0);

export const changelogOf = (groupId: string): string => `${groupId}-changelog`;

/** The key is `["table","key"]`. The value is the time it is due, if any, a space, and the JSON. */
export function toRecord(changelog: Place, { table, key, value, dueAt }: StateChange): OutgoingRecord {
  return {
    ...changelog,
    key: JSON.stringify([table, key]),
    value: value === null ? null : Buffer.from(`${dueAt ?? ''} ${value}`),
  };
}

function placeIn(key: string): [table: string, key: string] | undefined {
  try {
    const parts: unknown = JSON.parse(key);
    return Array.isArray(parts) && parts.length === 2 ? [String(parts[0]), String(parts[1])] : undefined;
  } catch {
    return undefined;
  }
}

function toChange(changelog: Place, record: ReadRecord): StateChange | [] {
  if (record.key === IDENTITY_KEY) return [];
  const place = placeIn(record.key);
  if (!place) {
    logger.warn({ ...changelog, offset: record.offset }, 'Passed over a record that no task wrote');
    return [];
  }
  const [table, key] = place;
  if (!record.value) return { table, key, value: null, dueAt: null };
  const text = record.value.toString();
  const space = text.indexOf(' ');
  return { table, key, value: text.slice(space + 1), dueAt: space === 0 ? null : Number(text.slice(0, space)) };
}

/** Brings the copy up to date. Fence the former owner first, or the end may still move. */
export async function restore(
  connection: Connection,
  changelog: Place,
  copy: StateCopy,
  commit: (record: OutgoingRecord) => Promise<void>,
): Promise<void> {
  const end = await edgeOf(connection, 'end', changelog);
  let identity = (await firstRecord(connection, changelog, end))?.value?.toString();
  if (!identity) {
    identity = randomUUID();
    await commit({ ...changelog, key: IDENTITY_KEY, value: Buffer.from(identity) });
  }
  const reader = new Reader(connection, changelog, copy.claim(identity, end));
  while (reader.position < end) {
    const records = await reader.next();
    copy.apply(
      records.flatMap((record) => toChange(changelog, record)),
      reader.position,
    );
  }
}

async function firstRecord(connection: Connection, changelog: Place, end: number): Promise<ReadRecord | undefined> {
  const reader = new Reader(connection, changelog, 0);
  let first: ReadRecord | undefined;
  while (!first && reader.position < end) [first] = await reader.next();
  return first;
}
