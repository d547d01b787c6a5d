import { chmod, constants, copyFile } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { install, type Origin } from '../moving/install.ts';
import type { Watcher } from '../moving/parts.ts';
import { refuseOccupied } from '../moving/work-room.ts';
import type { Settings } from '../settings/settings.ts';
import { ARCHIVE, CONTENTS, type Manifest, verify } from './manifest.ts';

/** Fills a new data folder, and whichever servers the settings name, from a backup. It only reads the backup. */
export async function restore(backup: string, to: Settings, watch: Watcher): Promise<Manifest> {
  if ((to.data + sep).startsWith(resolve(backup) + sep))
    throw new Mistake('invalid_settings', `${to.data} is inside the backup. Choose another folder with --data.`);
  refuseOccupied(to.data);
  const manifest = await verify(backup);
  const pathOf = (path: string): string => join(backup, CONTENTS, path);
  const stage: Origin['stage'] = async (names, folder) => {
    for (const { path } of manifest.files.filter((file) => names.includes(file.path))) {
      await copyFile(pathOf(path), join(folder, path), constants.COPYFILE_FICLONE);
      // A backup may have been kept read-only, or on a disk with no modes.
      await chmod(join(folder, path), 0o600);
    }
    const pages = manifest.files.filter(({ path }) => path.startsWith(ARCHIVE));
    return pages.map(({ path, bytes }) => ({ name: basename(path), path: pathOf(path), bytes }));
  };
  await install({ isInPlace: false, stage }, to, watch);
  return manifest;
}
