import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readRows } from './data.ts';

const main = fileURLToPath(new URL('../../gateway/cli/main.ts', import.meta.url));

export interface Analysis {
  /** Each row's, in the order given. */
  keywords: string[][];
  /** The ids of each hotspot's messages, hottest first. */
  clusters: string[][];
}

/** Runs `tingfeng analyze` on these rows, with its defaults. */
export function analyze(rows: { id: string; text: string }[]): Analysis {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'tingfeng-quality-'));
  const file = join(folder.path, 'rows.jsonl');
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  execFileSync(process.execPath, [main, 'analyze', file, '--out', folder.path], { stdio: 'pipe' });

  const messages = readRows<{ id: string; keywords: string[]; hotspot: string | null }>(
    join(folder.path, 'messages.jsonl'),
  );
  const members = Map.groupBy(messages, ({ hotspot }) => hotspot);
  return {
    keywords: messages.map(({ keywords }) => keywords),
    clusters: readRows<{ id: string }>(join(folder.path, 'hotspots.jsonl')).map(({ id }) =>
      members.get(id)!.map((message) => message.id),
    ),
  };
}
