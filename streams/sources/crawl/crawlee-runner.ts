import {
  BasicCrawler,
  Configuration,
  EventManager,
  type IRequestManager,
  Log,
  LogLevel,
  Request,
} from '@crawlee/basic';
import type { ControlSnapshot } from '../../../topics/control.ts';
import type { CrawlRequest } from '../../../topics/crawl-requests.ts';
import { logger } from '../../logger.ts';
import type { Backlog } from './backlog.ts';
import { Fetcher } from './fetching/fetcher.ts';
import { Renderer } from './fetching/renderer.ts';
import type { Turns } from './fetching/turns.ts';
import { PostSpider } from './spiders/post-spider.ts';
import { ReplySpider } from './spiders/reply-spider.ts';
import { type Surroundings, Visit } from './spiders/visit.ts';

export interface Runner {
  /** Tells Crawlee that the backlog has grown. */
  wake(): void;
  close(): Promise<void>;
}

interface Wiring extends Omit<Surroundings, 'fetcher'> {
  readonly chromium: string | undefined;
  readonly turns: Turns | undefined;
  control(): ControlSnapshot;
  /** Called after each visit. */
  released(): void;
}

const VISITS_AT_ONCE = 16;

/** Crawlee's own event manager runs `ps` every second. */
class QuietEvents extends EventManager {}

class EmbeddedCrawler extends BasicCrawler {
  /** `run` without what only a script wants: it would take over SIGINT, purge storage and print statistics. */
  async start(requestManager: IRequestManager): Promise<{ ended: Promise<void> }> {
    this.requestManager = requestManager;
    await this._init();
    return { ended: Promise.resolve(this.autoscaledPool?.run()) };
  }
}

/** Has Crawlee run the spiders over the backlog. */
export async function runSpiders(backlog: Backlog, wiring: Wiring): Promise<Runner> {
  const fetcher = new Renderer(new Fetcher(wiring.turns), wiring.chromium);
  const underWay = new Set<Promise<void>>();
  let closing = false;

  async function carryOut(request: CrawlRequest): Promise<void> {
    let answered = false;
    try {
      const source = wiring.control().sources.find(({ name }) => name === request.source);
      if (!source) return;
      const visit = new Visit(source, request, { ...wiring, fetcher });
      await (request.kind === 'board' ? new PostSpider(visit, request) : new ReplySpider(visit, request)).crawl();
      answered = true;
    } catch (error) {
      if (!closing)
        logger.error({ err: error, source: request.source }, 'A crawl went unanswered, and will be asked for again');
    } finally {
      backlog.release(request, answered);
      wiring.released();
    }
  }

  // Crawlee's queues keep every request that they have ever handled, so it draws from the backlog instead.
  const requestManager: Partial<IRequestManager> = {
    isEmpty: async () => closing || !backlog.hasReady,
    isFinished: async () => closing,
    handledCount: async () => 0,
    markRequestHandled: async () => null,
    async fetchNextRequest<T extends object>() {
      const request = closing ? undefined : backlog.take();
      return request
        ? new Request<T>({ url: request.url, uniqueKey: crypto.randomUUID(), userData: { request } as T })
        : null;
    },
  };

  const config = new Configuration({ persistStorage: false, purgeOnStart: false, memoryMbytes: 4096 });
  const events = new QuietEvents(config);
  config.useEventManager(events);
  const crawler = new EmbeddedCrawler(
    {
      async requestHandler({ request }) {
        const visit = carryOut(request.userData.request as CrawlRequest);
        underWay.add(visit);
        await visit;
        underWay.delete(visit);
      },
      // Each response has its own time limit, and the fetcher retries single pages.
      requestHandlerTimeoutSecs: 7 * 24 * 3600,
      maxRequestRetries: 0,
      minConcurrency: VISITS_AT_ONCE,
      maxConcurrency: VISITS_AT_ONCE,
      useSessionPool: false,
      log: new Log({ level: LogLevel.OFF }),
    },
    config,
  );
  const { ended } = await crawler.start(requestManager as IRequestManager);

  return {
    wake: () => void crawler.autoscaledPool?.notify(),
    async close() {
      closing = true;
      await fetcher.close();
      await Promise.all(underWay);
      await crawler.autoscaledPool?.notify();
      await ended;
      await events.close();
    },
  };
}
