import type { Table } from '../../processors/processor.ts';
import type { StateChange, StateReader } from '../log/log.ts';

/** A task's state as its processor sees it: the committed state under the changes of the batch in hand. */
export class BatchState {
  readonly #committed: StateReader;
  readonly #tables = new Map<string, { table: Table<unknown>; changes: Map<string, StateChange> }>();

  constructor(committed: StateReader) {
    this.#committed = committed;
  }

  table<T>(name: string): Table<T> {
    return this.#open(name).table as Table<T>;
  }

  changes(): StateChange[] {
    return [...this.#tables.values()].flatMap(({ changes }) => [...changes.values()]);
  }

  /** Puts the batch's changes back to an earlier result of `changes`. */
  resetTo(earlier: readonly StateChange[]): void {
    for (const { changes } of this.#tables.values()) changes.clear();
    for (const change of earlier) this.#open(change.table).changes.set(change.key, change);
  }

  #open(name: string): { table: Table<unknown>; changes: Map<string, StateChange> } {
    return this.#tables.getOrInsertComputed(name, () => {
      const changes = new Map<string, StateChange>();
      return { table: overlay(this.#committed, name, changes), changes };
    });
  }
}

function overlay(committed: StateReader, table: string, changes: Map<string, StateChange>): Table<unknown> {
  const unchanged = ({ key }: { key: string }): boolean => !changes.has(key);
  const parsed = ({ key, value }: { key: string; value: string | null }): [string, unknown] => [
    key,
    JSON.parse(value as string),
  ];
  return {
    get(key) {
      const change = changes.get(key);
      const json = change ? change.value : committed.get(table, key);
      return json ? JSON.parse(json) : undefined;
    },
    set(key, value, dueAt) {
      changes.set(key, { table, key, value: JSON.stringify(value), dueAt: dueAt ?? null });
    },
    delete(key) {
      changes.set(key, { table, key, value: null, dueAt: null });
    },
    entries() {
      const written = changes.values().filter(({ value }) => value !== null);
      return [...Iterator.from(committed.entries(table)).filter(unchanged), ...written].map(parsed);
    },
    due(now, limit) {
      const written = changes.values().filter(({ dueAt }) => dueAt !== null && dueAt <= now);
      return [...committed.due(table, now, limit + changes.size).filter(unchanged), ...written]
        .sort((a, b) => Number(a.dueAt) - Number(b.dueAt) || (a.key < b.key ? -1 : 1))
        .slice(0, limit)
        .map(parsed);
    },
  };
}
