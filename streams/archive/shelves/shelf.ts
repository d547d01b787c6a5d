import { join } from 'node:path';
import { type ArchiveSettings, isUrl } from '../../settings/archive-settings.ts';
import { Bucket } from './bucket.ts';
import { Folder } from './folder.ts';

export interface ArchivePlaces {
  readonly data: string;
  readonly archive: ArchiveSettings;
}

export interface StoredFile {
  readonly name: string;
  readonly bytes: number;
}

/** Where sealed files are kept. Its errors hold no secret. */
export interface Shelf {
  /** Copies a local file. It appears whole and durable, or not at all. */
  put(name: string, path: string, signal: AbortSignal): Promise<void>;
  /** Null if there is no such file. */
  read(name: string, offset: number, length: number): Promise<Buffer | null>;
  list(signal: AbortSignal): Promise<StoredFile[]>;
  remove(name: string, signal: AbortSignal): Promise<void>;
}

export function shelfOf({ data, archive: { to = join(data, 'archive') } }: ArchivePlaces): Shelf {
  return isUrl(to) ? new Bucket(to) : new Folder(to);
}

/** Holds the file that is being written, and those that have yet to reach the shelf. */
export function spoolFolderOf({ data }: ArchivePlaces): Folder {
  return new Folder(join(data, 'spool'));
}
