import type { Settings } from '../settings/settings.ts';

/** How much has been copied, by what it is, in the singular. */
export type Tally = Record<string, number>;
export type Report = (tally: Tally) => void;

/** Copies one part of a monitor between a data folder and a server, in either direction. */
export interface Copier {
  /** Whether the server holds anything but what a first connection creates. Throws if it could not take this part. */
  isOccupied(from: Settings, to: Settings): Promise<boolean>;
  /** Reports the tally as it grows, and verifies it at the end. It may be cut short and run again on the same source. */
  copy(from: Settings, to: Settings, report: Report): Promise<void>;
}

export function checkCount(what: string, expected: number, found: number): void {
  if (found !== expected) throw new Error(`${what} has ${found} where there should be ${expected}`);
}

const MOST_ITEMS = 500;
const MOST_BYTES = 1_000_000;

/** Gathers items into batches that are small in both number and size. A larger item comes alone. */
export async function* batchesOf<T>(
  items: Iterable<T> | AsyncIterable<T>,
  bytesOf: (item: T) => number,
): AsyncIterable<T[]> {
  const batch: T[] = [];
  let bytes = 0;
  for await (const item of items) {
    const size = bytesOf(item);
    if (batch.length === MOST_ITEMS || (batch.length > 0 && bytes + size > MOST_BYTES)) {
      yield batch.splice(0);
      bytes = 0;
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
