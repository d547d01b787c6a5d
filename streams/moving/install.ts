import { rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { sync } from '../archive/shelves/folder.ts';
import { shelfOf } from '../archive/shelves/shelf.ts';
import type { Settings } from '../settings/settings.ts';
import { isAnothers, type LocalFile, shelve } from './archive.ts';
import { checksumOf, namesIn } from './files.ts';
import { type Arrival, type Journal, placeOf } from './journal.ts';
import { copiers, copyPart, databaseFiles, embeddedIn, inPart, type Part, parts, type Watcher } from './parts.ts';
import { openWorkRoom } from './work-room.ts';

/** A monitor's data, as files that stand still. */
export interface Origin {
  /** Whether they are in the target's own data folder, where those with no server to go to stay. */
  readonly isInPlace: boolean;
  /** Puts copies of whichever of these databases it has in a folder, and returns the archive's files. */
  stage(names: readonly string[], folder: string): Promise<LocalFile[]>;
}

/** Null if the server has had this very file already. Nothing is written before every part has passed. */
async function admit(part: Part, from: Settings, to: Settings, { arrivals }: Journal): Promise<Arrival | null> {
  const place = placeOf(part, to)!;
  const source = await checksumOf(join(from.data, `${part}.db`));
  const earlier = arrivals[part]?.place === place ? arrivals[part] : undefined;
  if (await inPart(part, async () => (await copiers[part]()).isOccupied(from, to))) {
    const remedy = part === 'log' ? 'Choose an unused "prefix"' : `Name an empty one in "${part}"`;
    if (earlier?.source === source) {
      if (earlier.finished) return null;
    } else if (!earlier) {
      throw new Mistake('target_not_empty', `The place for the ${part} holds other data. ${remedy}.`);
    } else {
      const stale = earlier.finished
        ? ` If the monitor has used that server since, remove the old ${part}.db instead.`
        : '';
      throw new Mistake(
        'source_changed',
        `${part}.db has changed since it was copied to that server. ${remedy}.${stale}`,
      );
    }
  }
  return { place, source, finished: false };
}

/** Gives each part to the server that the settings name, or else to their data folder. */
export async function install(origin: Origin, to: Settings, watch: Watcher): Promise<void> {
  const { isInPlace } = origin;
  using room = await openWorkRoom(to.data, isInPlace);
  const { work, journal } = room;

  const onServers = parts.filter((part) => to[part]);
  const served = onServers.map((part) => `${part}.db`);
  const pages = await origin.stage(isInPlace ? served : databaseFiles, work);
  const staged = namesIn(work).filter((name) => databaseFiles.includes(name));
  const from = embeddedIn(work, to);
  const arriving: Journal['arrivals'] = {};
  for (const part of onServers.filter((each) => staged.includes(`${each}.db`))) {
    const arrival = await admit(part, from, to, journal);
    if (arrival) arriving[part] = arrival;
  }
  const shelf = shelfOf(to);
  if (pages.length > 0 && (await inPart('archive', () => isAnothers(shelf, pages))))
    throw new Mistake(
      'target_not_empty',
      'The place for the archive holds other data. Name an empty one in "archive".',
    );
  const shelfPlace = pages.length > 0 && placeOf('archive', to);
  if (shelfPlace) arriving.archive = { place: shelfPlace, source: '', finished: false };

  const note = (finished: boolean): Promise<void> => {
    const noted = Object.entries(arriving).map(([part, arrival]) => [part, { ...arrival, finished }]);
    const arrivals = { ...journal.arrivals, ...Object.fromEntries(noted) };
    return room.note({ filling: !isInPlace && !finished, arrivals });
  };
  await note(false);
  try {
    for (const part of onServers) {
      if (arriving[part]) await copyPart(part, watch, async (report) => (await copiers[part]()).copy(from, to, report));
      else watch(part, {}, true);
    }
    if (pages.length > 0) await copyPart('archive', watch, (report) => shelve(pages, shelf, report));
  } catch (error) {
    const { code, message } = error as Mistake;
    throw new Mistake(code, `${message}\nMend that, and run the same command again. It goes on where it stopped.`);
  }
  // An attempt that was cut short may have had another origin.
  if (!isInPlace) for (const name of databaseFiles) rmSync(join(to.data, name), { force: true });
  for (const name of staged.filter((each) => !served.includes(each))) {
    await sync(join(work, name));
    await rename(join(work, name), join(to.data, name));
  }
  await sync(to.data);
  await note(true);
}
