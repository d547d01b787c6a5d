import { hash } from 'node:crypto';
import { pageId } from '../engines/web/normal-url.ts';
import { BloomFilter } from './bloom-filter.ts';

/** In base64. */
export interface SavedPages {
  readonly filter: string;
  readonly record: string;
}

const DIGEST_BYTES = 11;
/** A digest, and the least depth at which its page was read. */
const ROW_BYTES = DIGEST_BYTES + 1;
const GREATEST_DEPTH = 255;
const MOST_PAGES = 16_384;
const LEAST_ROOM = 64;

const digestOf = (url: string): Buffer => hash('sha256', pageId(url), 'buffer').subarray(0, DIGEST_BYTES);

/** The pages of a site that have been read. The filter answers for most new ones, and the record has the last word. */
export class ReadPages {
  #filter: BloomFilter;
  /** Rows, oldest first. */
  #record: Buffer;

  constructor(saved?: SavedPages) {
    this.#filter = saved ? new BloomFilter(Buffer.from(saved.filter, 'base64')) : BloomFilter.withRoomFor(LEAST_ROOM);
    this.#record = Buffer.from(saved?.record ?? '', 'base64');
  }

  /** Whether it has been read, and no further than this from a seed. */
  has(url: string, depth = GREATEST_DEPTH): boolean {
    const at = this.#find(digestOf(url));
    return at >= 0 && this.#record.readUInt8(at + DIGEST_BYTES) <= depth;
  }

  add(url: string, depth: number): void {
    if (this.has(url, depth)) return;
    const digest = digestOf(url);
    const row = Buffer.of(...digest, Math.min(depth, GREATEST_DEPTH));
    const at = this.#find(digest);
    if (at >= 0) return this.#record.set(row, at);
    this.#record = Buffer.concat([this.#record, row]);
    this.#filter.add(digest);
    const size = this.#record.length / ROW_BYTES;
    // A page that is forgotten is at worst read again, and intake knows it then.
    if (size >= LEAST_ROOM && Number.isInteger(Math.log2(size))) this.#rebuild(Math.min(size, MOST_PAGES / 2));
  }

  get saved(): SavedPages {
    return { filter: this.#filter.bits.toString('base64'), record: this.#record.toString('base64') };
  }

  #find(digest: Buffer): number {
    return this.#filter.mayHave(digest) ? this.#record.indexOf(digest) : -1;
  }

  /** A filter can neither grow nor forget, so a new one is made from the latest pages, with room for as many more. */
  #rebuild(pages: number): void {
    this.#record = this.#record.subarray(-pages * ROW_BYTES);
    this.#filter = BloomFilter.withRoomFor(2 * pages);
    for (let at = 0; at < this.#record.length; at += ROW_BYTES) this.#filter.add(this.#record.subarray(at));
  }
}
