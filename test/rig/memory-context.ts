import type { Context, Table } from '../../processors/processor.ts';
import { type Setting, snapshotOf } from '../../topics/control.ts';
import type { Output, Topic } from '../../topics/topic.ts';

/** A task's surroundings in memory. Values go through JSON, so a processor opened on it again sees only what it stored. */
export class MemoryContext implements Context {
  readonly partition = 0;
  readonly partitions = 1;
  readonly outputs: Output[] = [];
  readonly #tables = new Map<string, Map<string, { json: string; dueAt: number | undefined }>>();
  #control = snapshotOf([]);

  owns(): boolean {
    return true;
  }

  isRead(): boolean {
    return true;
  }

  table<T>(name: string): Table<T> {
    const rows = this.#tables.getOrInsertComputed(name, () => new Map());
    const read = (key: string): T | undefined => (rows.has(key) ? JSON.parse(rows.get(key)!.json) : undefined);
    const entry = (key: string): [string, T] => [key, read(key)!];
    const dueAt = (key: string): number => rows.get(key)!.dueAt ?? Infinity;
    return {
      get: read,
      set: (key, value, dueAt) => void rows.set(key, { json: JSON.stringify(value), dueAt }),
      delete: (key) => void rows.delete(key),
      // Newest first, so that nothing comes to rely on the order of writing.
      entries: () => [...rows.keys()].reverse().map(entry),
      due: (now, limit) =>
        [...rows.keys()]
          .filter((key) => dueAt(key) <= now)
          .sort((a, b) => dueAt(a) - dueAt(b))
          .slice(0, limit)
          .map(entry),
    };
  }

  control() {
    return this.#control;
  }

  setControl(settings: Setting[]): void {
    this.#control = snapshotOf(settings);
  }

  emit(output: Output): void {
    this.outputs.push(output);
  }

  /** The values sent to a topic so far, without tombstones. */
  sent<T>(topic: Topic<T>): T[] {
    return this.outputs.filter((output) => output.topic === topic && output.value).map(({ value }) => value as T);
  }

  get storedEntries(): number {
    return this.#tables.values().reduce((sum, rows) => sum + rows.size, 0);
  }
}
