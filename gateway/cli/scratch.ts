import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary folder that goes when it is disposed of, and also when Ctrl-C cuts the command short. */
export function scratchFolder(): { path: string } & Disposable {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'tingfeng-'));
  process.once('SIGINT', () => {
    folder.remove();
    process.kill(process.pid, 'SIGINT');
  });
  return folder;
}
