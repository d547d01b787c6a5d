import type { Source } from '../../topics/source.ts';
import type { Context, Table } from '../processor.ts';
import { HOUR } from './timing.ts';

/** Holds each source to its `revisitsPerHour`, of which every task has an equal share. */
export class RevisitBudget {
  readonly #partitions: number;
  /** The time up to which each source's allowance is spent. */
  readonly #spentUntil: Table<number>;

  constructor(context: Context) {
    this.#partitions = context.partitions;
    this.#spentUntil = context.table('crawl-budgets');
  }

  /** A long thread may overdraw the budget, or it could never be afforded. Later revisits pay the debt. */
  spend(source: Source, requests: number, now: number): boolean {
    const from = Math.max(this.#spentUntil.get(source.name) ?? 0, now - HOUR);
    if (from >= now) return false;
    this.#spentUntil.set(source.name, from + (requests * this.#partitions * HOUR) / source.revisitsPerHour);
    return true;
  }

  forget(name: string): void {
    this.#spentUntil.delete(name);
  }
}
