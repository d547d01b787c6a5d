import { resolve } from 'node:path';
import { move } from '../../streams/moving/move.ts';
import type { Watcher } from '../../streams/moving/parts.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import type { Settings } from '../../streams/settings/settings.ts';
import { counted, say, showProgress } from './terminal.ts';

export const showCopying: Watcher = (part, tally, finished) => {
  const amounts = Object.entries(tally).map(([noun, count]) => counted(count, noun));
  const line = `${part}: ${amounts.join(', ')}`;
  showProgress(finished ? null : line);
  if (finished) say(amounts.length > 0 ? `Copied the ${line}.` : `There was nothing new to copy for the ${part}.`);
};

export function howToStart({ data }: Settings): string {
  return `Next, run "tingfeng start" with the same settings and --data ${data}.`;
}

export async function moveMonitor(
  from: string | undefined,
  { archiveFrom, ...place }: { data?: string; config?: string; archiveFrom?: string },
): Promise<void> {
  const settings = loadSettings(place);
  const source = { data: resolve(from ?? settings.data), archive: archiveFrom && resolve(archiveFrom) };
  const leftOver = await move(source, settings, showCopying);
  say(`The move is complete, and the counts match.\n${howToStart(settings)}`);
  if (leftOver.length === 0) return;
  say(
    'Never run the old monitor beside it, or alerts go out twice. Once you are content, remove the old data, ' +
      `which later deletions do not reach:\n${leftOver.map((path) => `  ${path}`).join('\n')}`,
  );
}
