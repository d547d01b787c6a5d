import { Mistake } from '../../processors/mistake.ts';
import type { Draft } from '../../streams/sources/draft.ts';
import { readMessages } from '../../streams/sources/files/read-file.ts';
import { counted, say, showProgress } from './terminal.ts';

const ERRORS_SHOWN = 20;

export interface FileOptions {
  source?: string;
  zone?: string;
  column?: string[];
}

export interface RowError {
  readonly file: string;
  /** Null if the fault is in the file as a whole. */
  readonly line: number | null;
  readonly reason: string;
}

/**
 * Hands the messages of the files to `take` in batches, and reports what it cannot read. The command fails in the end
 * if a whole file, or every row, was unreadable.
 */
export async function readFiles(
  files: readonly string[],
  { source, zone, column = [] }: FileOptions & { zone: string },
  take: (drafts: Draft[]) => void | Promise<void>,
  keepError?: (error: RowError) => void,
): Promise<{ read: number; unread: number }> {
  const options = { source, zone, now: Date.now(), columns: Object.fromEntries(column.map(parseMapping)) };
  let read = 0;
  let unread = 0;

  function report(error: RowError): void {
    keepError?.(error);
    // Where errors are kept, the terminal needs only a sample.
    if (++unread > ERRORS_SHOWN && keepError && error.line !== null) return;
    showProgress(null);
    say(error.line === null ? error.reason : `${error.file}:${error.line}: ${error.reason}`);
  }

  for (const file of files) {
    const onProgress = (fraction: number): void =>
      showProgress(`Reading ${Math.floor(fraction * 100)}%, ${counted(read, 'message')}`);
    try {
      for await (const rows of readMessages(file, { ...options, onProgress })) {
        const drafts: Draft[] = [];
        for (const row of rows) {
          if ('message' in row) drafts.push(row.message);
          else report({ file, ...row });
        }
        await take(drafts);
        read += drafts.length;
      }
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      report({ file, line: null, reason: error.message });
      process.exitCode = 1;
    }
  }
  showProgress(null);
  if (read === 0 && unread > 0) process.exitCode = 1;
  return { read, unread };
}

function parseMapping(mapping: string): [field: string, column: string] {
  const [, field, column] = /^(.+?)=(.+)$/.exec(mapping) ?? [];
  if (field && column) return [field.trim(), column.trim()];
  throw new Mistake('invalid_settings', `--column takes field=column, such as text=正文, not "${mapping}".`);
}
