import type { Table } from '../processor.ts';

const SWEPT_PER_BATCH = 10_000;

/** A table that is written once a batch. A replay has hundreds of ticks in a batch, and most entries outlive few of them. */
export class Shelf<T> {
  readonly #table: Table<T>;
  readonly #changes = new Map<string, { value: T | undefined; dueAt?: number | undefined; stored: boolean }>();

  constructor(table: Table<T>) {
    this.#table = table;
  }

  /** The values as of the last flush, in no set order. */
  load(): T[] {
    return Array.from(this.#table.entries(), ([, value]) => value);
  }

  get(key: string): T | undefined {
    const change = this.#changes.get(key);
    return change ? change.value : this.#table.get(key);
  }

  /** Like `set`, for a key that is known to be absent. If it is deleted before the flush, the table never hears of it. */
  insert(key: string, value: T): void {
    this.#changes.set(key, { value, stored: this.#changes.get(key)?.stored ?? false });
  }

  /** The value is stored as it is at the flush. */
  set(key: string, value: T, dueAt?: number): void {
    this.#changes.set(key, { value, dueAt, stored: this.#changes.get(key)?.stored ?? true });
  }

  delete(key: string): void {
    if (this.#changes.get(key)?.stored === false) this.#changes.delete(key);
    else this.#changes.set(key, { value: undefined, stored: true });
  }

  flush(): void {
    for (const [key, { value, dueAt }] of this.#changes) {
      if (value === undefined) this.#table.delete(key);
      else this.#table.set(key, value, dueAt);
    }
    this.#changes.clear();
  }
}

/** One monitor's tables. */
export class Shelves {
  readonly #open: (name: string) => Table<unknown>;
  readonly #shelves = new Map<Table<unknown>, Shelf<unknown>>();

  constructor(open: (name: string) => Table<unknown>) {
    this.#open = open;
  }

  named<T>(name: string): Shelf<T> {
    const table = this.#open(name);
    return this.#shelves.getOrInsert(table, new Shelf(table)) as Shelf<T>;
  }

  /** Writes the changes, and deletes what has come due. Readers check dates themselves, so when this runs is no matter. */
  flush(now: number): void {
    for (const [table, shelf] of this.#shelves) {
      for (const [key] of table.due(now, SWEPT_PER_BATCH)) table.delete(key);
      shelf.flush();
    }
  }

  discard(): void {
    for (const table of this.#shelves.keys()) {
      for (const [key] of Array.from(table.entries())) table.delete(key);
    }
  }
}
