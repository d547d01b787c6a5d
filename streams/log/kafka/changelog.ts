import { randomUUID } from 'node:crypto';
import type { StateChange } from '../log.ts';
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

export const changelogOf = (groupId: string): string => `${groupId}-changelog`;

/** The key is `["table","key"]`. The value is the time it is due, if any, a space, and the JSON. */
export function toRecord(changelog: Place, { table, key, value, dueAt }: StateChange): OutgoingRecord {
  return {
    ...changelog,
    key: JSON.stringify([table, key]),
    value: value === null ? null : Buffer.from(`${dueAt ?? ''} ${value}`),
  };
}

function toChange(record: ReadRecord): StateChange {
  const [table, key] = JSON.parse(record.key) as [string, string];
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
    copy.apply(records.filter(({ key }) => key !== IDENTITY_KEY).map(toChange), reader.position);
  }
}

async function firstRecord(connection: Connection, changelog: Place, end: number): Promise<ReadRecord | undefined> {
  const reader = new Reader(connection, changelog, 0);
  let first: ReadRecord | undefined;
  while (!first && reader.position < end) [first] = await reader.next();
  return first;
}
