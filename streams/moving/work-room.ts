import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { lockGroup } from '../log/embedded/group-lock.ts';
import { holdAlone, namesIn, writeJson } from './files.ts';
import { JOURNAL, type Journal, journalIn } from './journal.ts';

const WORK = 'arriving';
/** A new disk that is mounted there comes with `lost+found`. */
const isOurOwn = (name: string): boolean => [WORK, 'locks', `${JOURNAL}.part`, 'lost+found'].includes(name);
const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

/** A data folder that one move or restore has to itself. */
export interface WorkRoom extends Disposable {
  /** For the copies that are worked from, so that migrating an older release's files leaves the originals alone. */
  readonly work: string;
  /** As it was found. */
  readonly journal: Journal;
  note(journal: Journal): Promise<void>;
}

/** A folder that an earlier attempt was filling counts as empty. */
export function refuseOccupied(data: string): void {
  if (namesIn(data).every(isOurOwn) || journalIn(data).filling) return;
  const remedy = 'Choose a new folder with --data.';
  using probe = new DisposableStack();
  holdAlone(data, probe, remedy);
  const why = existsSync(join(data, JOURNAL)) ? ': a move or a restore into it has finished' : '';
  throw new Mistake('folder_not_empty', `${data} is not empty${why}. ${remedy}`);
}

/** If nothing has been noted by the time that it is closed, the folder is left as it was found. */
export async function openWorkRoom(data: string, isInPlace: boolean): Promise<WorkRoom> {
  if (!isInPlace) refuseOccupied(data);
  using opened = new DisposableStack();
  const created = mkdirSync(data, { recursive: true, mode: 0o700 });
  opened.use(lockGroup(join(data, 'log.db'), 'arriving'));
  const [work, journalFile, journal] = [join(data, WORK), join(data, JOURNAL), journalIn(data)];
  let isUntouched = !isInPlace && !journal.filling;
  opened.defer(() => {
    remove(work);
    if (isUntouched) for (const path of created ? [data] : [journalFile, join(data, 'locks')]) remove(path);
  });
  // Or a monitor could start on the folder while it looks empty.
  if (isUntouched) await writeJson(journalFile, { ...journal, filling: true });
  remove(work);
  mkdirSync(work, { mode: 0o700 });

  const held = opened.move();
  return {
    work,
    journal,
    note(noted) {
      isUntouched = false;
      return writeJson(journalFile, noted);
    },
    [Symbol.dispose]: () => held.dispose(),
  };
}
