import { Mistake } from '../../processors/mistake.ts';
import type { Settings } from '../settings/settings.ts';
import type { Copier, Report, Tally } from './part.ts';

/** Each is named after the setting that gives its server, and is otherwise the file `NAME.db` in the data folder. */
export const parts = ['log', 'tables', 'documents', 'search'] as const;
export type Part = (typeof parts)[number];

/** With the archive's ledger, which is always in the folder. */
export const databaseFiles = [...parts, 'archive'].map((part) => `${part}.db`);

export const copiers: Record<Part, () => Promise<Copier>> = {
  log: () => import('./log/copy-log.ts'),
  tables: () => import('./tables.ts'),
  documents: () => import('./documents.ts'),
  search: () => import('./search.ts'),
};

/** The same settings, with every part in this folder. */
export function embeddedIn(data: string, settings: Settings): Settings {
  const noServers = Object.fromEntries(parts.map((part) => [part, undefined]));
  return { ...settings, ...noServers, data, archive: { ...settings.archive, to: undefined } };
}

/** Is told how far each part has come. */
export type Watcher = (part: Part | 'archive', tally: Tally, finished: boolean) => void;

/** Whatever goes wrong is reported as the part's, and with no stack. */
export async function inPart<T>(part: Part | 'archive', work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Mistake) throw error;
    throw new Mistake('copy_failed', `Cannot copy the ${part}. ${(error as Error).message}`);
  }
}

export async function copyPart(
  part: Part | 'archive',
  watch: Watcher,
  copy: (report: Report) => Promise<void>,
): Promise<void> {
  let latest: Tally = {};
  await inPart(part, () => copy((tally) => watch(part, (latest = tally), false)));
  watch(part, latest, true);
}
