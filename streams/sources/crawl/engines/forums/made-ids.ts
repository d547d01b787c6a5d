import { hash } from 'node:crypto';

export function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 12);
}

/** Makes ids for the messages under `parent` from what they say. Those that say the same are numbered. */
export function idMaker(parent: string): (...parts: unknown[]) => string {
  const repeats = new Map<string, number>();
  return (...parts) => {
    const id = `${parent}-${digest(...parts)}`;
    const count = (repeats.get(id) ?? 0) + 1;
    repeats.set(id, count);
    return count === 1 ? id : `${id}-${count}`;
  };
}
