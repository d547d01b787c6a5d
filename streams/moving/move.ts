import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { Folder } from '../archive/shelves/folder.ts';
import { spoolFolderOf } from '../archive/shelves/shelf.ts';
import type { Settings } from '../settings/settings.ts';
import { filesIn, gatherSpool } from './archive.ts';
import { copyDatabase, holdAlone } from './files.ts';
import { install, type Origin } from './install.ts';
import { journalIn } from './journal.ts';
import { parts, type Watcher } from './parts.ts';

export interface MoveSource {
  readonly data: string;
  /** The archive's folder, if it was not in the data folder. */
  readonly archive?: string | undefined;
}

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
const isSame = (a: string, b: string): boolean => realPath(a) === realPath(b);

/** Copies a stopped monitor's folder to wherever the settings say. Returns the paths that it no longer needs. */
export async function move({ data, archive }: MoveSource, to: Settings, watch: Watcher): Promise<string[]> {
  using whileMoving = new DisposableStack();
  const held = holdAlone(data, whileMoving, 'Stop it before you move it.');
  if (!parts.some((part) => held.has(`${part}.db`)) || journalIn(data).filling)
    throw new Mistake('no_monitor', `${data} holds no monitor's data. Name the data folder to move.`);
  if (archive && !existsSync(archive))
    throw new Mistake('no_monitor', `--archive-from: there is no folder ${archive}.`);
  const isInPlace = isSame(to.data, data);
  const shelf = new Folder(archive ?? join(data, 'archive'));
  const staysOnShelf = isSame(to.archive.to ?? join(to.data, 'archive'), shelf.path);
  const movesArchive = !isInPlace || !staysOnShelf;
  if (!movesArchive && !parts.some((part) => to[part])) {
    throw new Mistake(
      'nothing_to_move',
      `The settings name no server. Give one of ${parts.join(', ')} or archive a URL, as docs/servers.md describes.`,
    );
  }

  const stage: Origin['stage'] = async (names, folder) => {
    for (const [name, db] of held) if (names.includes(name)) await copyDatabase(db, join(folder, name));
    if (!movesArchive) return [];
    const unshipped = new Folder(join(folder, 'spool'));
    await gatherSpool(spoolFolderOf({ ...to, data }), unshipped);
    const files = [...(await filesIn(unshipped)), ...(await filesIn(shelf))];
    return [...new Map(files.map((file) => [file.name, file])).values()];
  };
  await install({ isInPlace, stage }, to, watch);

  // Never the whole folder, which may hold the settings, or the new archive.
  const moved = isInPlace ? parts.filter((part) => to[part]).map((part) => `${part}.db`) : [...held.keys(), 'spool'];
  const paths = [...moved.map((name) => join(data, name)), ...(staysOnShelf ? [] : [shelf.path])];
  return paths.filter((path) => existsSync(path));
}
