import { join } from 'node:path';
import type { Output } from '../../topics/topic.ts';
import { lockGroup } from '../log/embedded/group-lock.ts';
import type { Subscription } from '../log/log.ts';
import { repeat } from '../repeat.ts';
import { Faults } from './faults.ts';
import { Ledger } from './ledger.ts';
import { applyRetention } from './retention.ts';
import { Folder } from './shelves/folder.ts';
import { type ArchivePlaces, type Shelf, shelfOf, spoolFolderOf } from './shelves/shelf.ts';
import { Spool } from './spool.ts';

export interface ArchiveWiring {
  /** Resolves once the outputs are durable. */
  readonly append: (outputs: Output[]) => Promise<void>;
  readonly now: () => number;
}

const LARGEST_FILE_BYTES = 100e6;
const DAY = 86_400_000;
const TEND_EVERY = 5000;
const RETAIN_EVERY = 3_600_000;
const LAST_UPLOAD_MS = 5000;

/** Moves files along: from the spool to the shelf, and off it when they expire. */
export class Storage {
  readonly faults = new Faults();
  readonly ledger: Ledger;
  readonly spool: Spool;
  readonly #shelf: Shelf;
  readonly #wiring: ArchiveWiring;
  readonly #retention: { milliseconds: number; bytes: number };
  readonly #lock: Disposable;
  readonly #closing = new AbortController();
  readonly #tending: Subscription;
  #turn = Promise.resolve();
  #retainAt = 0;

  constructor(places: ArchivePlaces, wiring: ArchiveWiring) {
    const ledgerFile = join(places.data, 'archive.db');
    // A second writer would take this one's open file for the remains of a crash.
    this.#lock = lockGroup(ledgerFile, 'archive');
    this.#shelf = shelfOf(places);
    const inFolder = this.#shelf instanceof Folder;
    const { days, gigabytes, sealMinutes = inFolder ? 24 * 60 : 10 } = places.archive;
    const totalBytes = gigabytes * 1e9;
    // Retention removes whole files, so one must be a small part of what is kept.
    const fileBytes = Math.min(LARGEST_FILE_BYTES, totalBytes / 10);
    const fileMilliseconds = Math.min(sealMinutes * 60_000, (days * DAY) / 10);
    this.spool = new Spool(spoolFolderOf(places), { fileBytes, fileMilliseconds, totalBytes }, wiring.now);
    this.ledger = new Ledger(ledgerFile);
    this.#wiring = wiring;
    this.#retention = { milliseconds: days * DAY, bytes: inFolder ? totalBytes - fileBytes : Infinity };
    this.#tending = repeat('tend the archive', TEND_EVERY, () => this.tend());
  }

  /** Does what is due now, which otherwise happens within a few seconds. */
  tend({ last = false } = {}): Promise<void> {
    this.#turn = this.#turn.then(async () => {
      await this.faults.check('sealing', () => this.spool.tidy(last));
      await this.faults.check('shipping', () => this.#ship());
      if (!last && this.#wiring.now() >= this.#retainAt) await this.faults.check('retention', () => this.#retain());
    });
    return this.#turn;
  }

  /** What does not reach the shelf in a few seconds waits in the spool for the next start. */
  async close(): Promise<void> {
    using _lock = this.#lock;
    using _patience = setTimeout(() => this.#closing.abort(), LAST_UPLOAD_MS);
    await this.#tending.stop();
    await this.tend({ last: true });
    this.ledger.close();
  }

  async #ship(): Promise<void> {
    const { folder } = this.spool;
    for (const { name } of await this.spool.sealed()) {
      this.#closing.signal.throwIfAborted();
      await this.#shelf.put(name, folder.pathOf(name), this.#closing.signal);
      await folder.remove(name);
      this.#retainAt = 0;
    }
  }

  async #retain(): Promise<void> {
    const { append, now } = this.#wiring;
    const parts = { shelf: this.#shelf, spool: this.spool, ledger: this.ledger, append, signal: this.#closing.signal };
    await applyRetention(parts, now() - this.#retention.milliseconds, this.#retention.bytes);
    this.#retainAt = now() + RETAIN_EVERY;
  }
}
