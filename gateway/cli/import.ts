import { openLog } from '../../streams/log/open-log.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { importInto } from '../../streams/sources/importer.ts';
import { type FileOptions, readFiles } from './input-files.ts';
import { counted, say } from './terminal.ts';

export async function importFiles(
  files: string[],
  options: FileOptions & { data?: string; config?: string },
): Promise<void> {
  const settings = loadSettings(options);
  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  const { read, unread } = await readFiles(files, { ...options, zone: settings.zone }, importInto(log));
  const place = settings.log ? 'Kafka' : settings.data;
  say(`Imported ${counted(read, 'message')} into ${place}${unread ? `, with ${counted(unread, 'error')}` : ''}.`);
  if (unread > 0) process.exitCode = 1;
}
