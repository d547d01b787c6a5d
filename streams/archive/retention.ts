import { captures } from '../../topics/captures.ts';
import type { Output } from '../../topics/topic.ts';
import { logger } from '../logger.ts';
import { isOurs, OPEN, openedAt } from './file-names.ts';
import type { Ledger } from './ledger.ts';
import type { Shelf } from './shelves/shelf.ts';
import type { Spool } from './spool.ts';

interface Parts {
  readonly shelf: Shelf;
  readonly spool: Spool;
  readonly ledger: Ledger;
  readonly append: (outputs: Output[]) => Promise<void>;
  readonly signal: AbortSignal;
}

/** Removes the files that were begun before `before`, and then the oldest until the shelf holds at most `mostBytes`. */
export async function applyRetention(parts: Parts, before: number, mostBytes: number): Promise<void> {
  const { shelf, spool, ledger, append, signal } = parts;
  // In the order that a file moves, so that none is missed on its way.
  const remembered = ledger.files();
  const waiting = new Set((await spool.folder.list()).map(({ name }) => name.replace(OPEN, '')));
  const listed = (await shelf.list(signal)).filter(({ name }) => isOurs(name));
  const sizes = new Map(listed.map(({ name, bytes }) => [name, bytes]));

  let total = listed.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const file of [...new Set([...remembered, ...sizes.keys()]).difference(waiting)].sort()) {
    const young = openedAt(file) >= before;
    if (young && total <= mostBytes) {
      if (!sizes.has(file)) ledger.release(file);
      continue;
    }
    // The index goes first. After a crash the file is still listed, and all this happens again.
    await append([captures.put({ kind: 'expiry', file })]);
    ledger.forget(file);
    await shelf.remove(file, signal);
    total -= sizes.get(file) ?? 0;
    if (young) logger.warn({ file }, 'The archive is full, so its oldest file went early. Raise archive.gigabytes.');
  }
}
