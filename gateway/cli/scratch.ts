import { mkdtempDisposableSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary folder that goes when it is disposed of, and also when the command is cut short. */
export function scratchFolder(): { path: string } & Disposable {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'tingfeng-'));
  process.once('exit', () => folder.remove());
  // A command that stops in its own way has said so already.
  if (process.listenerCount('SIGINT') === 0) {
    for (const signal of ['SIGINT', 'SIGTERM'] as const)
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return folder;
}
