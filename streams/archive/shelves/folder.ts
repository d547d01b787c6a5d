import { constants, copyFile, mkdir, open, readdir, rename, rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import type { Shelf, StoredFile } from './shelf.ts';

/** The log and the stores may be on the same disk, and matter more. */
const RESERVED_BYTES = 500e6;

export function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null;
  throw error;
}

/** On a folder, this makes its new names durable. */
export async function sync(path: string): Promise<void> {
  await using handle = await open(path);
  await handle.sync();
}

export class Folder implements Shelf {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  /** Creates the folder, and throws if its disk is nearly full. */
  async prepare(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const { bavail, bsize } = await statfs(this.path);
    if (bavail * bsize < RESERVED_BYTES) {
      throw new Error(`The disk that holds ${this.path} has less than ${RESERVED_BYTES / 1e6} MB free`);
    }
  }

  async put(name: string, path: string): Promise<void> {
    await this.prepare();
    const part = this.pathOf(`${name}.part`);
    await copyFile(path, part, constants.COPYFILE_FICLONE);
    await sync(part);
    await rename(part, this.pathOf(name));
    await sync(this.path);
  }

  async read(name: string, offset: number, length: number): Promise<Buffer | null> {
    await using handle = await open(this.pathOf(name)).catch(nullIfMissing);
    return handle && (await handle.read(Buffer.alloc(length), 0, length, offset)).buffer;
  }

  async list(): Promise<StoredFile[]> {
    const files: StoredFile[] = [];
    for (const name of (await readdir(this.path).catch(nullIfMissing)) ?? []) {
      const found = await stat(this.pathOf(name)).catch(nullIfMissing);
      if (found) files.push({ name, bytes: found.size });
    }
    return files;
  }

  remove(name: string): Promise<void> {
    return rm(this.pathOf(name), { force: true });
  }
}
