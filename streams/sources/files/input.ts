import { on } from 'node:events';
import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Mistake } from '../../../processors/mistake.ts';
import { fileLimits } from '../limits.ts';
import { encodingOf, SAMPLE_BYTES } from './encoding.ts';
import { unreadable } from './format.ts';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder. Name the files in it.',
  EACCES: 'you have no permission to read it',
  Z_BUF_ERROR: 'the gzip data ends too early, so the last rows are missing. Copy or export the file again.',
  Z_DATA_ERROR: 'the gzip data is damaged. Copy or export the file again.',
};

export function refuseBomb(packed: number, unpacked: number): void {
  const { harmlessBytes, packingRatio } = fileLimits;
  if (unpacked <= harmlessBytes || unpacked <= packed * packingRatio) return;
  throw unreadable(`it unpacks to over ${packingRatio} times its size, as a zip bomb does and no export would`);
}

/** A file's content, unpacked if it is gzipped. It is read once from start to end, so a pipe will do. */
export class Input implements AsyncDisposable {
  /** In lower case, with no `.gz`. */
  readonly extension: string;
  /** The start of the content, for telling its format. */
  head = Buffer.alloc(0);
  headText = '';
  /** How much is read, from 0 to 1. */
  progress = 0;
  /** Why the content ended early. It is kept, not thrown, so that each stage passes on the rows that it holds. */
  failure: Mistake | undefined;
  readonly #rest: AsyncGenerator<Buffer>;

  private constructor(file: string) {
    this.extension = extname(file.toLowerCase().replace(/\.gz$/, ''));
    this.#rest = this.#read(file);
  }

  static async open(file: string): Promise<Input> {
    const input = new Input(file);
    input.head = await take(input.#rest, SAMPLE_BYTES);
    input.headText = new TextDecoder(encodingOf(input.head)).decode(input.head);
    return input;
  }

  bytes(): AsyncGenerator<Buffer> {
    return resume(this.head, this.#rest);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#rest.return(undefined);
  }

  async *#read(file: string): AsyncGenerator<Buffer> {
    try {
      await using handle = await open(file);
      const { size } = await handle.stat();
      const stream = handle.createReadStream();
      const chunks: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
      const start = await take(chunks, 2);
      const stored = resume(start, chunks);
      for await (const chunk of start[0] === 0x1f && start[1] === 0x8b ? gunzipped(stored) : stored) {
        if (size > 0) this.progress = Math.min(1, stream.bytesRead / size);
        yield chunk;
      }
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      this.failure = error instanceof Mistake ? error : unreadable(causes[code] ?? message);
    }
  }
}

async function take(chunks: AsyncIterator<Buffer>, atLeast: number): Promise<Buffer<ArrayBuffer>> {
  let taken = Buffer.alloc(0);
  while (taken.length < atLeast) {
    const next = await chunks.next();
    if (next.done) break;
    taken = Buffer.concat([taken, next.value]);
  }
  return taken;
}

async function* resume(taken: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield taken;
  yield* rest;
}

async function* gunzipped(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  // Errors arrive through `on`, which first hands over the data before them. A stream's own iterator would drop it.
  const gunzip = pipeline(packed, createGunzip({ chunkSize: 64 * 1024 }), () => {});
  using _ = { [Symbol.dispose]: () => void gunzip.destroy() };
  let unpacked = 0;
  for await (const [chunk] of on(gunzip, 'data', { close: ['end'], highWaterMark: 4 }) as AsyncIterable<[Buffer]>) {
    unpacked += chunk.length;
    refuseBomb(gunzip.bytesWritten, unpacked);
    yield chunk;
  }
}
