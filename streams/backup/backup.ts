import { chmodSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Mistake } from '../../processors/mistake.ts';
import { Folder } from '../archive/shelves/folder.ts';
import { shelfOf, spoolFolderOf } from '../archive/shelves/shelf.ts';
import { StateStore } from '../log/state-store.ts';
import { filesOn, gatherShelf, gatherSpool } from '../moving/archive.ts';
import { copyDatabase, holdAlone, namesIn } from '../moving/files.ts';
import { refuseHalfFilled } from '../moving/journal.ts';
import { copiers, copyPart, databaseFiles, embeddedIn, inPart, parts, type Watcher } from '../moving/parts.ts';
import type { Settings } from '../settings/settings.ts';
import { ARCHIVE, CONTENTS, type Manifest, seal } from './manifest.ts';
import { holdMoment } from './moment.ts';
import { refusePartial } from './whole.ts';

const STOP_FIRST = 'With parts on servers, there is no one moment to copy while it runs. Stop it, and try again.';

/** Leaves every database in `contents` as the file that an embedded monitor would have. */
async function copyDatabases(from: Settings, contents: string, watch: Watcher): Promise<void> {
  using whileCopying = new DisposableStack();
  const onServers = parts.filter((part) => from[part]);
  const held =
    onServers.length > 0 ? holdAlone(from.data, whileCopying, STOP_FIRST) : holdMoment(from.data, whileCopying);
  const checkStillness = from.log
    ? await inPart('log', async () => (await import('../moving/log/stillness.ts')).expectStillness(from))
    : null;
  // A part that has moved to a server may have left its old file behind.
  for (const name of databaseFiles.filter((each) => !onServers.some((part) => each === `${part}.db`))) {
    const db = held.get(name);
    if (!db) continue;
    await copyDatabase(db, join(contents, name)).catch((error: Error) => {
      throw new Mistake('copy_failed', `Cannot copy ${name} to ${contents}: ${error.message}.`);
    });
    // A reader keeps the monitor from emptying its write-ahead log.
    if (db.isTransaction) db.exec('ROLLBACK');
  }
  for (const part of onServers)
    await copyPart(part, watch, async (report) =>
      (await copiers[part]()).copy(from, embeddedIn(contents, from), report),
    );
  if (checkStillness) await inPart('log', checkStillness);
}

function pendingDeliveriesIn(contents: string): number {
  using db = new DatabaseSync(join(contents, 'log.db'));
  return new StateStore(db, 'outbox', 0).entries('pending').length;
}

/** Copies a monitor, wherever its parts are, into a folder that is new or empty. */
export async function backUp(from: Settings, backup: string, withArchive: boolean, watch: Watcher): Promise<Manifest> {
  refuseHalfFilled(from);
  refusePartial(from);
  if (namesIn(backup).length > 0) throw new Mistake('folder_not_empty', `${backup} is not empty. Name a new folder.`);
  const created = mkdirSync(backup, { recursive: true, mode: 0o700 });
  chmodSync(backup, 0o700);
  const contents = join(backup, CONTENTS);
  // Not recursive, so that of two backups into one folder the second fails here.
  mkdirSync(contents, { mode: 0o700 });
  try {
    const takenAt = new Date().toISOString();
    await copyDatabases(from, contents, watch);
    const pages = new Folder(join(contents, ARCHIVE));
    // After the databases, so that it has every page that they name, and every cut that they record.
    if (withArchive) {
      await inPart('archive', async () => {
        await gatherSpool(spoolFolderOf(from), pages);
        await gatherShelf(shelfOf(from), pages, (tally) => watch('archive', tally, false));
      });
    }
    const pendingDeliveries = pendingDeliveriesIn(contents);
    const paths = [
      ...databaseFiles.filter((name) => existsSync(join(contents, name))),
      ...(await filesOn(pages)).map(({ name }) => ARCHIVE + name),
    ];
    return await seal(backup, paths, { takenAt, pendingDeliveries });
  } catch (error) {
    rmSync(created ? backup : contents, { recursive: true, force: true });
    throw error;
  }
}
