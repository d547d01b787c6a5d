import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Mistake } from '../../processors/mistake.ts';
import { JOURNAL, journalIn } from '../moving/journal.ts';
import { type Part, parts } from '../moving/parts.ts';
import type { Settings } from '../settings/settings.ts';

const REMEDY = 'Give the --data, --config and TINGFENG_ variables that the monitor has.';
/** A move closes the old files just after it writes its journal. */
const CLOSING_MS = 60_000;

/** One that has been written since is in use again, by a monitor that went back to its old settings. */
function isLeftBehind(data: string, part: Part): boolean {
  const file = join(data, `${part}.db`);
  if (!journalIn(data).arrivals[part]?.finished || !existsSync(file) || existsSync(`${file}-wal`)) return false;
  return statSync(file).mtimeMs < statSync(join(data, JOURNAL)).mtimeMs + CLOSING_MS;
}

/** A scheduled backup seldom has the service's environment, and would go on succeeding with a part missing or stale. */
export function refusePartial(from: Settings): void {
  const { data } = from;
  for (const part of parts.filter((each) => !from[each])) {
    if (isLeftBehind(data, part))
      throw new Mistake('no_monitor', `${data} has only the ${part} from before a move to a server. ${REMEDY}`);
    if (!existsSync(join(data, `${part}.db`)))
      throw new Mistake('no_monitor', `${data} holds no ${part}, and the settings name no server for that. ${REMEDY}`);
  }
}
