import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { backup, DatabaseSync } from 'node:sqlite';
import { pipeline } from 'node:stream/promises';
import { Mistake } from '../../processors/mistake.ts';
import { sync } from '../archive/shelves/folder.ts';
import { isBusy } from '../sqlite.ts';

const PAGES_PER_STEP = 2_000;

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

export async function checksumOf(file: string): Promise<string> {
  const digest = createHash('sha256');
  await pipeline(createReadStream(file), digest, { end: false });
  return digest.digest('hex');
}

/** It appears whole and durable, or not at all. */
export async function writeJson(file: string, value: object): Promise<void> {
  await writeFile(`${file}.part`, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(`${file}.part`, file);
  await sync(dirname(file));
}

/** If the connection is in a transaction, the copy is of that moment, whatever others write meanwhile. */
export async function copyDatabase(db: DatabaseSync, file: string): Promise<void> {
  await writeFile(file, '', { mode: 0o600 });
  await backup(db, file, { rate: PAGES_PER_STEP });
}

/** Opens a folder's databases, by their names, so that nothing else can. It throws if something has one open. */
export function holdAlone(data: string, until: DisposableStack, remedy: string): Map<string, DatabaseSync> {
  const held = new Map<string, DatabaseSync>();
  for (const name of namesIn(data).filter((each) => each.endsWith('.db'))) {
    const db = until.use(new DatabaseSync(join(data, name), { timeout: 500 }));
    try {
      db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    } catch (error) {
      if (isBusy(error)) throw new Mistake('folder_in_use', `Tingfeng is running on ${data}. ${remedy}`);
      throw new Mistake('unusable_file', `Cannot read ${join(data, name)}: ${(error as Error).message}.`);
    }
    held.set(name, db);
  }
  return held;
}
