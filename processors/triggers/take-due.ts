import type { Table } from '../processor.ts';

const AT_ONCE = 5000;

/** Removes every entry whose time has come, and gives each, earliest first. */
export function takeDue<T>(table: Table<T>, now: number): [key: string, value: T][] {
  const taken: [string, T][] = [];
  for (let full = true; full;) {
    const due = table.due(now, AT_ONCE);
    for (const [key] of due) table.delete(key);
    taken.push(...due);
    full = due.length === AT_ONCE;
  }
  return taken;
}
