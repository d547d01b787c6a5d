import type { DatabaseSync } from 'node:sqlite';
import { idOf, partsOf } from './ids.ts';

/**
 * Every message is four numbers, in the order of ids, packed some hundreds to a row. SQL takes about a microsecond to
 * group a row, and a loop over these takes a hundredth of that. A block holds the ids from `first` up to the next's.
 */
export const blocksTable = `
  CREATE TABLE blocks (first INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
  INSERT INTO blocks VALUES (-9223372036854775808, x'');`;

/** Tells a reader which blocks have changed, without its reading them. */
export const revisionsStep = `
  ALTER TABLE blocks ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX blocks_revisions ON blocks (first, revision);`;

/** The places of an entry's numbers, and how many it has. */
export const [TIME, TURN, CELL, HEAT, WIDTH] = [0, 1, 2, 3, 4];
/** A larger block is quicker to read with the rest, and dearer to change. */
const MOST_ENTRIES = 750;
const HOME = 'SELECT max(first) AS first FROM blocks WHERE first <= ?';
const ENTRIES = 'SELECT entries FROM blocks WHERE first = ?';

/** What a message counts for, or null to take it out. */
export type Change = readonly [id: bigint, entry: readonly [cell: number, heat: number] | null];

const entriesIn = (bytes: Uint8Array): Float64Array =>
  new Float64Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / Float64Array.BYTES_PER_ELEMENT);

/** The first entry, from `at` on, that does not come before this id. */
export function seek(entries: Float64Array, at: number, time: number, turn: number): number {
  while (at < entries.length && (entries[at + TIME]! - time || entries[at + TURN]! - turn) < 0) at += WIDTH;
  return at;
}

function revised(entries: Float64Array, changes: readonly Change[]): Float64Array {
  const result = new Float64Array(entries.length + WIDTH * changes.length);
  let [read, written] = [0, 0];
  function write(numbers: ArrayLike<number>): void {
    result.set(numbers, written);
    written += numbers.length;
  }
  for (const [id, entry] of changes) {
    const [time, turn] = partsOf(id);
    const at = seek(entries, read, time, turn);
    write(entries.subarray(read, at));
    read = entries[at + TIME] === time && entries[at + TURN] === turn ? at + WIDTH : at;
    if (entry) write([time, turn, ...entry]);
  }
  write(entries.subarray(read));
  return result.subarray(0, written);
}

/** To be used within a transaction. Of two changes to one id, the later wins. */
export function blockWriter(db: DatabaseSync): (changes: readonly Change[]) => void {
  const home = db.prepare(HOME, { readBigInts: true });
  const read = db.prepare(ENTRIES);
  // Revisions begin anywhere, so that no reader takes a new block for one that was dropped from the same place.
  const write = db.prepare(
    `INSERT INTO blocks VALUES (?, ?, random() >> 16)
     ON CONFLICT DO UPDATE SET entries = excluded.entries, revision = revision + 1`,
    { readBigInts: true },
  );
  const drop = db.prepare('DELETE FROM blocks WHERE first = ? AND first > (SELECT min(first) FROM blocks)', {
    readBigInts: true,
  });
  return (changes) => {
    const ordered = [...new Map(changes)].sort(([a], [b]) => Number(a - b));
    for (const [first, own] of Map.groupBy(ordered, ([id]) => home.get(id)?.first as bigint)) {
      const entries = revised(entriesIn(read.get(first)?.entries as Uint8Array), own);
      const count = entries.length / WIDTH;
      const size = WIDTH * Math.ceil(count / (Math.ceil(count / MOST_ENTRIES) || 1));
      write.run(first, entries.subarray(0, size));
      if (count === 0) drop.run(first);
      for (let at = size; at < entries.length; at += size)
        write.run(idOf(entries[at + TIME]!, entries[at + TURN]!), entries.subarray(at, at + size));
    }
  };
}

/** Of two million messages or so, in at most 72 MB. */
const MOST_KEPT = 3_000;

/** Gives the blocks that may hold an id from `from` and before `to`, in order. The latest are kept until they change. */
export function blockReader(db: DatabaseSync): (from: bigint, to: bigint) => Float64Array[] {
  const within = db.prepare(
    `SELECT first, revision FROM blocks INDEXED BY blocks_revisions WHERE first >= (${HOME}) AND first < ? ORDER BY first`,
    { readBigInts: true },
  );
  const read = db.prepare(ENTRIES);
  const kept = new Map<bigint, { revision: bigint; entries: Float64Array }>();
  return (from, to) => {
    const rows = within.all(from, to) as { first: bigint; revision: bigint }[];
    const blocks = rows.map(({ first, revision }) => {
      if (kept.get(first)?.revision !== revision)
        kept.set(first, { revision, entries: entriesIn(read.get(first)?.entries as Uint8Array) });
      return kept.get(first)!.entries;
    });
    // Those that have been dropped.
    const listed = new Set(rows.map(({ first }) => first));
    for (const first of kept.keys()) if (first >= from && first < to && !listed.has(first)) kept.delete(first);
    if (kept.size > MOST_KEPT)
      for (const first of BigInt64Array.from(kept.keys()).sort().subarray(0, -MOST_KEPT)) kept.delete(first);
    return blocks;
  };
}
