import { accessSync, constants, existsSync, readdirSync, readFileSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { peekSqlite } from '../log/views/embedded-view.ts';
import { refuseHalfFilled } from '../moving/journal.ts';
import type { Settings } from '../settings/settings.ts';
import { type Finding, fault, ok, warning } from './findings.ts';

const ABOUT = 'data folder';
/** The archive stops at the first. */
const [LEAST_BYTES, ENOUGH_BYTES] = [500e6, 2e9];
/** Linux's numbers for NFS, SMB and CIFS, and for tmpfs. */
const NETWORKED = [0x6969, 0x517b, 0xfe534d42, 0xff534d42];
const IN_MEMORY = 0x01021994;

function isUsable(path: string, rights = constants.R_OK | constants.W_OK): boolean {
  try {
    accessSync(path, rights);
    return true;
  } catch {
    return false;
  }
}

function* checkDisk(folder: string): Generator<Finding> {
  const { bavail, bsize, type } = statfsSync(folder);
  const free = bavail * bsize;
  const room = `Its disk has ${(free / 1e9).toFixed(1)} GB free.`;
  const remedy = 'Free some space, shorten "retention", or lower "archive.gigabytes".';
  yield free >= ENOUGH_BYTES ? ok(ABOUT, room) : (free < LEAST_BYTES ? fault : warning)(ABOUT, room, remedy);
  if (NETWORKED.includes(type))
    yield fault(ABOUT, 'It is on a network share, where SQLite loses data.', 'Use a local disk.');
  if (type === IN_MEMORY) yield warning(ABOUT, 'It is in memory, and a reboot empties it.', 'Use a local disk.');
}

function* checkFile(file: string): Generator<Finding> {
  if (!isUsable(file))
    return yield fault(
      ABOUT,
      `This user cannot write ${file}.`,
      "Run as its owner, or chown it to the monitor's user.",
    );
  if (process.platform !== 'win32' && statSync(file).mode & 0o004 && statSync(dirname(file)).mode & 0o001)
    yield warning(ABOUT, `Any user may read ${file}.`, 'Run chmod 700 on the folder.');
  if (!file.endsWith('.db')) return;
  try {
    using db = peekSqlite(file);
    db.exec('SELECT 1 FROM sqlite_schema');
  } catch (error) {
    yield fault(
      ABOUT,
      `${file}: ${(error as Error).message}.`,
      'Restore it from a backup, or move it away to start it afresh.',
    );
  }
}

/** Only Linux tells who has a file locked. */
function holdersOf(files: string[]): string[] {
  if (!existsSync('/proc/locks')) return [];
  const inodes = files.map((file) => statSync(file, { bigint: true, throwIfNoEntry: false })?.ino.toString());
  const locks = readFileSync('/proc/locks', 'utf8').matchAll(/ (\d+) \w+:\w+:(\d+) /g);
  return [...new Set(locks.flatMap(([, pid = '', inode]) => (inodes.includes(inode) ? [pid] : [])))];
}

export function* checkFolder(settings: Settings): Generator<Finding> {
  const { data } = settings;
  let nearest = data;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory() || !isUsable(nearest, constants.W_OK | constants.X_OK))
    return yield fault(ABOUT, `This user cannot write in ${nearest}.`, 'Choose another with --data, or chown it.');
  if (nearest !== data) {
    yield ok(ABOUT, `${data} is not there yet. The first start makes it.`);
    return yield* checkDisk(nearest);
  }

  const files = readdirSync(data).flatMap((name) => (/\.db(-wal|-shm)?$/.test(name) ? join(data, name) : []));
  const holders = holdersOf(files);
  yield ok(ABOUT, `${data} is writable${holders.length > 0 ? `, and in use by process ${holders.join(', ')}` : ''}.`);
  yield* checkDisk(data);
  // A journal goes when its monitor stops.
  for (const file of files) if (existsSync(file)) yield* checkFile(file);
  for (const part of ['log', 'tables', 'documents'] as const) {
    if (!settings[part] || !files.includes(join(data, `${part}.db`))) continue;
    const remedy = 'If it was not brought along with "tingfeng move", do that. If it was, delete it.';
    yield warning(ABOUT, `"${part}" is on a server, so nothing reads what ${part}.db holds.`, remedy);
  }
  refuseHalfFilled(settings);
}
