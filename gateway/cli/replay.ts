import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { recallDeletions } from '../../streams/deletions/recall.ts';
import { openLog } from '../../streams/log/open-log.ts';
import { replay } from '../../streams/replay/replay.ts';
import { Staging } from '../../streams/replay/staging.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import type { Retention } from '../../streams/settings/retention-settings.ts';
import { openStores } from '../../streams/stores/stores.ts';
import { type FileOptions, readFiles } from './input-files.ts';
import { scratchFolder } from './scratch.ts';
import { counted, say } from './terminal.ts';

const DAY_MS = 86_400_000;

/** A replay dates all that it makes by the messages' own times, so the first sweep would remove it. */
function refuseExpired(staging: Staging, retention: Retention): void {
  const shortest = Math.min(...Object.values(retention).map((period) => period ?? Infinity));
  if (shortest === Infinity) return;
  const now = Date.now();
  let expired = 0;
  for (const { at } of staging.inTimeOrder(now)) {
    if (at >= now - shortest) break;
    expired++;
  }
  if (expired === 0) return;
  throw new Mistake(
    'past_retention',
    `"retention" keeps only ${counted(shortest / DAY_MS, 'day')}, and would at once remove what a replay makes of ` +
      `${counted(expired, 'older message')}. Nothing was replayed. Replay and start with a longer "retention" or ` +
      'none, or use "tingfeng import", which counts their age from today.',
  );
}

export async function replayFiles(
  files: string[],
  options: FileOptions & { data?: string; config?: string },
): Promise<void> {
  const settings = loadSettings(options);
  using scratch = scratchFolder();
  using staging = new Staging(join(scratch.path, 'staging.db'));
  const { read, unread } = await readFiles(files, { ...options, zone: settings.zone }, (drafts) => staging.add(drafts));
  refuseExpired(staging, settings.retention);
  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  await recallDeletions(
    log,
    stack.adopt(await openStores(settings), (it) => it.close()),
  );
  await replay(staging, log, settings, ['intake', 'hotspots', 'sinks']);
  say(`Replayed ${counted(read, 'message')}${unread ? `, with ${counted(unread, 'error')}` : ''}.`);
  say('To watch it, run "tingfeng start" on the same data, and press Replay on the wall.');
  if (unread > 0) process.exitCode = 1;
}
