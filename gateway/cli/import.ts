import { join } from 'node:path';
import { openLog } from '../../streams/log/open-log.ts';
import { Staging } from '../../streams/replay/staging.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { queueImport } from '../../streams/sources/importer.ts';
import { type FileOptions, readFiles } from './input-files.ts';
import { scratchFolder } from './scratch.ts';
import { counted, say, showProgress } from './terminal.ts';

export async function importFiles(
  files: string[],
  options: FileOptions & { data?: string; config?: string },
): Promise<void> {
  const settings = loadSettings(options);
  using scratch = scratchFolder();
  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  // Rows that share an id would otherwise pass for edits, at every import.
  const staging = stack.use(new Staging(join(scratch.path, 'staging.db')));
  const { read, unread } = await readFiles(files, { ...options, zone: settings.zone }, (drafts) => staging.add(drafts));
  showProgress('Writing');
  await queueImport(log, staging.inFileOrder());
  showProgress(null);
  const place = settings.log ? 'Kafka' : settings.data;
  say(`Imported ${counted(read, 'message')} into ${place}${unread ? `, with ${counted(unread, 'error')}` : ''}.`);
  if (unread > 0) process.exitCode = 1;
}
