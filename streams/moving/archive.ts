import { constants, copyFile, writeFile } from 'node:fs/promises';
import { isOurs, OPEN } from '../archive/file-names.ts';
import { Folder, nullIfMissing } from '../archive/shelves/folder.ts';
import type { Shelf, StoredFile } from '../archive/shelves/shelf.ts';
import { Spool } from '../archive/spool.ts';
import { checkCount, type Report } from './part.ts';

const { signal } = new AbortController();

/** A sealed file of the archive on this machine. */
export interface LocalFile extends StoredFile {
  readonly path: string;
}

export async function filesOn(shelf: Shelf): Promise<StoredFile[]> {
  return (await shelf.list(signal)).filter(({ name }) => isOurs(name));
}

export async function filesIn(folder: Folder): Promise<LocalFile[]> {
  return (await filesOn(folder)).map((file) => ({ ...file, path: folder.pathOf(file.name) }));
}

const copyIfThere = async (from: string, to: string): Promise<boolean> =>
  (await copyFile(from, to, constants.COPYFILE_FICLONE).catch(nullIfMissing)) !== null;

/** Copies what waits in a spool, and seals the copies. A file that it misses has reached the shelf meanwhile. */
export async function gatherSpool(spool: Folder, into: Folder): Promise<void> {
  const names = (await spool.list()).map(({ name }) => (name.endsWith(OPEN) ? name.slice(0, -OPEN.length) : name));
  for (const name of new Set(names.filter(isOurs))) {
    await into.prepare();
    // In the order that a file moves.
    for (const form of [name + OPEN, name]) if (await copyIfThere(spool.pathOf(form), into.pathOf(form))) break;
  }
  const noLimits = { fileBytes: Infinity, fileMilliseconds: Infinity, totalBytes: Infinity };
  await new Spool(into, noLimits, Date.now).tidy(true);
}

/** Copies a shelf. A file that expires meanwhile is left out. */
export async function gatherShelf(shelf: Shelf, into: Folder, report: Report): Promise<void> {
  let file = 0;
  for (const { name, bytes } of await filesOn(shelf)) {
    await into.prepare();
    if (shelf instanceof Folder) await copyIfThere(shelf.pathOf(name), into.pathOf(name));
    else {
      // In one request, since a deletion may replace the file between two. It is at most about 100 MB.
      const whole = await shelf.read(name, 0, bytes);
      if (whole) await writeFile(into.pathOf(name), whole, { mode: 0o600 });
    }
    report({ file: ++file });
  }
}

/** No two archives share a name, so a shelf that has one of these files is this archive's own. */
export async function isAnothers(shelf: Shelf, files: readonly LocalFile[]): Promise<boolean> {
  const there = new Set((await filesOn(shelf)).map(({ name }) => name));
  return files.length > 0 && there.size > 0 && !files.some(({ name }) => there.has(name));
}

/** A file that is there whole stays as it is: deleted messages may have been cut out of it since. */
export async function shelve(files: readonly LocalFile[], shelf: Shelf, report: Report): Promise<void> {
  async function missing(): Promise<LocalFile[]> {
    const sizes = new Map((await filesOn(shelf)).map(({ name, bytes }) => [name, bytes]));
    return files.filter(({ name, bytes }) => (sizes.get(name) ?? -1) < bytes);
  }
  const wanted = await missing();
  let file = files.length - wanted.length;
  report({ file });
  for (const { name, path } of wanted) {
    await shelf.put(name, path, signal);
    report({ file: ++file });
  }
  checkCount('The archive', files.length, files.length - (await missing()).length);
}
