import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import type { Settings } from '../settings/settings.ts';
import type { Part } from './parts.ts';

export const JOURNAL = 'arrivals.json';

/** A part that has been given to a server. */
export interface Arrival {
  readonly place: string;
  /** The checksum of the file that it came from. */
  readonly source: string;
  readonly finished: boolean;
}

/** What moves and restores have done from a data folder. It lets one go on, and keeps a monitor off its half. */
export interface Journal {
  /** The folder itself is being filled. */
  readonly filling: boolean;
  readonly arrivals: Partial<Record<Part | 'archive', Arrival>>;
}

/** Stands for a part's server, or is null if it has none. A corrected password or option leaves it the same. */
export function placeOf(part: Part | 'archive', settings: Settings): string | null {
  const url = part === 'archive' ? settings.archive.to : settings[part];
  if (!url) return null;
  const bare = url.replace(/\/\/.*@/s, '//').replace(/\?.*/s, '');
  return hash('sha256', part === 'log' ? `${bare} ${settings.prefix}` : bare).slice(0, 16);
}

export function journalIn(data: string): Journal {
  const file = join(data, JOURNAL);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { filling: false, arrivals: {} };
}

/** The settings from before a move within one folder still start: they name none of its servers. */
export function refuseHalfFilled(settings: Settings): void {
  const { filling, arrivals } = journalIn(settings.data);
  const isHalf = ([part, { place, finished }]: [string, Arrival]): boolean =>
    !finished && place === placeOf(part as Part, settings);
  if (!filling && !Object.entries(arrivals).some(isHalf)) return;
  throw new Mistake(
    'half_filled',
    `A move or a restore into ${settings.data} has not finished. Wait for it, or run the same command again.`,
  );
}
