import type { Source } from '../../topics/source.ts';
import { logger } from '../logger.ts';
import type { Fetcher } from '../sources/crawl/fetching/fetcher.ts';
import type { Page } from '../sources/crawl/fetching/page.ts';
import { Trouble } from '../sources/crawl/trouble.ts';
import { imageType } from './images.ts';

export interface WantedImage {
  readonly key: string;
  readonly source: Source;
  /** Its address as the stored page gives it. */
  readonly name: string;
  readonly url: string;
  readonly fetcher: Pick<Fetcher, 'get'>;
}

const MOST_WAITING = 5000;

/** Fetches images behind the crawl. One at a time for each source, so that its pages keep at least half of the rate. */
export class ImageQueue {
  readonly #waiting = new Map<string, Map<string, WantedImage>>();
  /** So that a broken image on every page is not asked for with each. */
  readonly #failed = new Set<string>();
  readonly #working = new Set<Promise<void>>();
  readonly #keep: (wanted: WantedImage, image: Page) => Promise<void>;
  #closed = false;

  /** `keep` never throws. */
  constructor(keep: (wanted: WantedImage, image: Page) => Promise<void>) {
    this.#keep = keep;
  }

  add(wanted: WantedImage): void {
    if (this.#closed || this.#failed.has(wanted.key)) return;
    const { name } = wanted.source;
    const idle = !this.#waiting.has(name);
    const queue = this.#waiting.getOrInsert(name, new Map());
    if (queue.size >= MOST_WAITING) throw new Error(`More than ${MOST_WAITING} images are waiting for ${name}`);
    queue.set(wanted.key, wanted);
    if (!idle) return;
    const work = this.#work(name, queue).finally(() => this.#working.delete(work));
    this.#working.add(work);
  }

  async idle(): Promise<void> {
    await Promise.all(this.#working);
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.idle();
  }

  #giveUp({ key }: WantedImage): void {
    if (this.#failed.size >= MOST_WAITING) this.#failed.clear();
    this.#failed.add(key);
  }

  async #work(name: string, queue: Map<string, WantedImage>): Promise<void> {
    for (const wanted of queue.values()) {
      const { source, url, fetcher } = wanted;
      try {
        // Whoever writes a post chooses its images' addresses, so they are not fetched as the operator.
        const image = await fetcher.get({ ...source, headers: [] }, url);
        if (imageType(image.bytes)) await this.#keep(wanted, image);
        else this.#giveUp(wanted);
      } catch (error) {
        // Anything else means that the fetcher has closed.
        if (!(error instanceof Trouble)) break;
        logger.info({ source: name, reason: error.message }, 'An image was not archived');
        this.#giveUp(wanted);
      }
      if (this.#closed) break;
      queue.delete(wanted.key);
    }
    this.#waiting.delete(name);
  }
}
