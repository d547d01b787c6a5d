import { LRUCache } from 'lru-cache';
import type { CrawlRequest } from '../../../topics/crawl-requests.ts';

const urgencies = ['board', 'update', 'backfill', 'revisit'] as const;
const VISITS_A_HOST = 2;
const MOST_OF_ONE_URGENCY = 10_000;
const REMEMBERED_ANSWERS = 20_000;

const urgencyOf = (request: CrawlRequest) => (request.kind === 'board' ? 'board' : request.purpose);
const hostOf = (request: CrawlRequest) => new URL(request.url).host;
const idOf = (request: CrawlRequest) =>
  JSON.stringify([request.source, request.kind === 'thread' && request.thread, request.ticket]);

/** The requests that a crawler holds: each once, the urgent first, and hosts in turn. */
export class Backlog {
  /** Whether a request was turned away for want of room. */
  overflowed = false;
  /** By urgency, then by host. */
  readonly #lanes = new Map(
    urgencies.map((urgency) => [urgency, { size: 0, hosts: new Map<string, Map<string, CrawlRequest>>() }]),
  );
  readonly #waiting = new Map<string, CrawlRequest>();
  readonly #underWay = new Set<string>();
  readonly #answered = new LRUCache<string, true>({ max: REMEMBERED_ANSWERS });
  readonly #visits = new Map<string, number>();

  get size(): number {
    return this.#waiting.size + this.#underWay.size;
  }

  get hasReady(): boolean {
    return this.#next() !== undefined;
  }

  add(request: CrawlRequest): void {
    const id = idOf(request);
    if (this.#underWay.has(id) || this.#answered.has(id)) return;
    const earlier = this.#waiting.get(id);
    if (earlier && urgencyOf(earlier) === urgencyOf(request)) return;
    if (earlier) this.#remove(earlier);
    const lane = this.#lanes.get(urgencyOf(request));
    if (!lane || lane.size >= MOST_OF_ONE_URGENCY) {
      this.overflowed = true;
      return;
    }
    lane.size++;
    lane.hosts.getOrInsertComputed(hostOf(request), () => new Map()).set(id, request);
    this.#waiting.set(id, request);
  }

  take(): CrawlRequest | undefined {
    const request = this.#next();
    if (!request) return undefined;
    this.#remove(request);
    this.#underWay.add(idOf(request));
    this.#countVisit(request, 1);
    return request;
  }

  /** An answer may still be on its way to the planner when the request comes again, so answers are remembered. */
  release(request: CrawlRequest, answered: boolean): void {
    this.#underWay.delete(idOf(request));
    this.#countVisit(request, -1);
    if (answered) this.#answered.set(idOf(request), true);
  }

  #next(): CrawlRequest | undefined {
    for (const { hosts } of this.#lanes.values()) {
      for (const [host, queue] of hosts) {
        if ((this.#visits.get(host) ?? 0) < VISITS_A_HOST) return queue.values().next().value;
      }
    }
    return undefined;
  }

  #remove(request: CrawlRequest): void {
    const host = hostOf(request);
    const lane = this.#lanes.get(urgencyOf(request));
    const queue = lane?.hosts.get(host);
    if (!lane || !queue) return;
    this.#waiting.delete(idOf(request));
    queue.delete(idOf(request));
    lane.size--;
    // Setting it again sends the host to the back of the line.
    lane.hosts.delete(host);
    if (queue.size > 0) lane.hosts.set(host, queue);
  }

  #countVisit(request: CrawlRequest, change: number): void {
    const visits = (this.#visits.get(hostOf(request)) ?? 0) + change;
    if (visits > 0) this.#visits.set(hostOf(request), visits);
    else this.#visits.delete(hostOf(request));
  }
}
