import { backUp } from '../../streams/backup/backup.ts';
import { ARCHIVE, type Manifest, verify } from '../../streams/backup/manifest.ts';
import { restore } from '../../streams/backup/restore.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { howToStart, showCopying } from './move.ts';
import { counted, say, showProgress } from './terminal.ts';

interface Place {
  readonly data?: string;
  readonly config?: string;
}

function contentsOf({ files }: Manifest): string {
  const databases = files.map(({ path }) => path).filter((path) => !path.startsWith(ARCHIVE));
  const megabytes = files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  return `${databases.join(', ')} and ${counted(files.length - databases.length, 'file')} of pages (${megabytes.toFixed(1)} MB)`;
}

export async function takeBackup(folder: string, { archive, ...place }: Place & { archive: boolean }): Promise<void> {
  const manifest = await backUp(loadSettings(place), folder, archive, showCopying);
  showProgress(null);
  say(`Backed up ${contentsOf(manifest)} to ${folder}.`);
  say('It holds secrets and collected text, so keep it private. It does not hold the settings file.');
}

export async function restoreBackup(folder: string, { check, ...place }: Place & { check?: true }): Promise<void> {
  if (check) {
    const manifest = await verify(folder);
    return say(`The backup of ${manifest.takenAt} is whole: ${contentsOf(manifest)}.`);
  }
  const settings = loadSettings(place);
  const { takenAt, pendingDeliveries } = await restore(folder, settings, showCopying);
  say(
    [
      `Restored the monitor as it was at ${takenAt}. It knows nothing of what happened later:`,
      '- Messages deleted since then are back. Delete them again.',
      '- Tokens, accounts and passwords are as they were. Revoke or change them again.',
      `- Deliveries that were pending then (${pendingDeliveries}) will be sent, even if they have gone out since.`,
      '- What was crawled since then is crawled again, and may alert again. What was pushed must be pushed again.',
      howToStart(settings),
    ].join('\n'),
  );
}
