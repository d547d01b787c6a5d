import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Mistake } from '../../../processors/mistake.ts';
import { isBusy } from '../../sqlite.ts';

/** Makes the caller a group's only consumer. It is a lock on a file, so it dies with its process. */
export function lockGroup(logFile: string, group: string): Disposable {
  const folder = join(dirname(logFile), 'locks');
  mkdirSync(folder, { recursive: true });
  const lock = new DatabaseSync(join(folder, group), { timeout: 1000 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    lock.close();
    if (!isBusy(error)) throw error;
    throw new Mistake(
      'folder_in_use',
      `Another Tingfeng is running on ${dirname(logFile)}. Stop it, or choose another folder with --data.`,
    );
  }
}
