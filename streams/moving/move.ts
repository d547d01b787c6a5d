import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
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

/** Copies a stopped monitor's folder to wherever the settings say. Returns the paths that it no longer needs. */
export async function move({ data, archive }: MoveSource, to: Settings, watch: Watcher): Promise<string[]> {
  using whileMoving = new DisposableStack();
  const held = holdAlone(data, whileMoving, 'Stop it before you move it.');
  if (!parts.some((part) => held.has(`${part}.db`)) || journalIn(data).filling)
    throw new Mistake('no_monitor', `${data} holds no monitor's data. Name the data folder to move.`);
  if (archive && !existsSync(archive))
    throw new Mistake('no_monitor', `--archive-from: there is no folder ${archive}.`);
  const isInPlace = existsSync(to.data) && realpathSync(to.data) === realpathSync(data);
  const shelf = new Folder(archive ?? join(data, 'archive'));
  const movesArchive = !isInPlace || (to.archive.to ?? join(data, 'archive')) !== shelf.path;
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

  if (!isInPlace) return [data];
  const moved = parts.filter((part) => to[part]).map((part) => join(data, `${part}.db`));
  return [...moved, ...(movesArchive ? [shelf.path] : [])].filter((path) => existsSync(path));
}
