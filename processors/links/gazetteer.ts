import type { Resolution } from '../../topics/links.ts';
import type { Context, Table } from '../processor.ts';
import { isShort, pageKey, siteOf } from './addresses.ts';

const HOUR = 3_600_000;
const PAGE_MEMORY = 7 * 24 * HOUR;
const PASSING_PROBLEM_MEMORY = HOUR / 6;
const SITE_MEMORY = 90 * 24 * HOUR;
const FORGOTTEN_PER_TICK = 5000;
const MOST_IN_MEMORY = 50_000;

/** Where a cited address leads, as far as is known. */
export interface Place {
  readonly url: string;
  readonly key: string;
  /** Null for a short link that is not resolved. */
  readonly site: string | null;
  readonly problem: string | null;
}

/** What is remembered of addresses beyond the window: short links' targets, titles, and when sites were first cited. */
export class Gazetteer {
  readonly #shorteners: readonly string[];
  readonly #resolutions: Table<Pick<Resolution, 'target' | 'problem'>>;
  readonly #titles: Table<string>;
  readonly #sites: Table<number>;
  readonly #places = new Map<string, Place>();

  constructor(context: Context, shorteners: readonly string[]) {
    this.#shorteners = shorteners;
    this.#resolutions = context.table('resolutions');
    this.#titles = context.table('titles');
    this.#sites = context.table('sites');
  }

  placeOf(address: string): Place {
    if (this.#places.size > MOST_IN_MEMORY) this.#places.clear();
    return this.#places.getOrInsertComputed(address, () => {
      const short = isShort(address, this.#shorteners);
      const { target = null, problem = null } = (short && this.#resolutions.get(address)) || {};
      const url = target ?? address;
      return { url, key: pageKey(url), site: short && !target ? null : siteOf(url), problem };
    });
  }

  titleOf({ key }: Place): string | null {
    return this.#titles.get(key) ?? null;
  }

  firstSeen(site: string): number | undefined {
    return this.#sites.get(site);
  }

  noteCited(address: string, time: number, now: number): void {
    const { site } = this.placeOf(address);
    if (site) this.#sites.set(site, Math.min(time, this.#sites.get(site) ?? time), now + SITE_MEMORY);
  }

  noteResolution({ url, target, problem, passing }: Resolution, now: number): void {
    this.#resolutions.set(url, { target, problem }, now + (passing ? PASSING_PROBLEM_MEMORY : PAGE_MEMORY));
    this.#places.delete(url);
    this.noteCited(url, now, now);
  }

  noteTitle(url: string, title: string, now: number): void {
    this.#titles.set(pageKey(url), title, now + PAGE_MEMORY);
  }

  forget(now: number): void {
    for (const table of [this.#resolutions, this.#titles, this.#sites]) {
      for (const [key] of table.due(now, FORGOTTEN_PER_TICK)) {
        table.delete(key);
        this.#places.delete(key);
      }
    }
  }
}
