import { Mistake } from '../../../../processors/mistake.ts';
import type { CrawlReport, Problem } from '../../../../topics/crawl-reports.ts';
import type { CrawlRequest } from '../../../../topics/crawl-requests.ts';
import type { Level } from '../../../../topics/message-fields.ts';
import { observations } from '../../../../topics/observations.ts';
import type { Source } from '../../../../topics/source.ts';
import type { Output } from '../../../../topics/topic.ts';
import { logger } from '../../../logger.ts';
import { draftOf } from '../../draft.ts';
import type { Engine, Entry, Reading, Writing } from '../engines/engine.ts';
import { engines } from '../engines/engines.ts';
import type { Fetcher } from '../fetching/fetcher.ts';
import type { Page, Validators } from '../fetching/page.ts';
import { Trouble } from '../trouble.ts';

export interface Surroundings {
  readonly fetcher: Pick<Fetcher, 'get'>;
  append(outputs: Output[]): Promise<void>;
  now(): number;
}

/** What a list entry carries for the spider that will read its thread. */
export interface Note {
  readonly engine: string;
  readonly entry: Entry;
}

// A long crawl is cut into visits, so that it resumes after a crash and other work gets a turn.
const REQUESTS_A_VISIT = 20;
const MILLISECONDS_A_VISIT = 20_000;
const HISTORIC_AGE = 3_600_000;

/** One request being carried out: what a spider fetches with, and where it puts what it finds. */
export class Visit {
  readonly source: Source;
  requests = 0;
  /** What was left out, though the rest could be read. */
  remark: Problem | null = null;
  readonly #request: CrawlRequest;
  readonly #around: Surroundings;
  readonly #began = performance.now();
  #outputs: Output[] = [];

  constructor(source: Source, request: CrawlRequest, around: Surroundings) {
    this.source = source;
    this.#request = request;
    this.#around = around;
  }

  get reading(): Reading {
    return { source: this.source, zone: this.source.zone, now: this.#around.now() };
  }

  get spent(): boolean {
    return this.requests >= REQUESTS_A_VISIT || performance.now() - this.#began > MILLISECONDS_A_VISIT;
  }

  /** What was found so far goes to the log first, so that no message waits for a slow page. */
  async get(url: string, validators?: Validators): Promise<Page> {
    await this.flush();
    this.requests++;
    return this.#around.fetcher.get(this.source, url, validators);
  }

  /** `backfill` decides whether a message with no time is historic. */
  sight(writing: Writing, level: Level, thread: string | null, backfill: boolean): void {
    const { time = null } = writing;
    const { now: observedAt, zone } = this.reading;
    const source = this.source.name;
    const historic = time === null ? backfill : time < this.#request.watchedSince - HISTORIC_AGE;
    try {
      const draft = draftOf({ ...writing, level, thread, time: null }, { source, zone, now: observedAt });
      this.#outputs.push(observations.put({ kind: 'message', ...draft, time, observedAt, historic }));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      this.remark = { state: 'healthy', reason: `A message was left out: ${error.message}`, waitMilliseconds: 0 };
      logger.warn({ source, id: writing.id.slice(0, 200) }, this.remark.reason);
    }
  }

  /** Passes on a list entry: as a message if it is whole, and otherwise for its thread's update flag. */
  list(engine: string, entry: Entry, backfill: boolean): void {
    if (entry.whole) return this.sight(entry.post, 'post', null, backfill);
    const { post, url, stamp, activeAt } = entry;
    const note = JSON.stringify({ engine, entry } satisfies Note);
    const { watchedSince } = this.#request;
    const listed = {
      thread: post.id,
      url,
      stamp,
      replies: post.comments ?? null,
      activeAt,
      note,
      watchedSince,
      backfill,
    };
    this.report({ kind: 'entry', ...this.signature, ...listed });
  }

  get signature(): { source: string; observedAt: number } {
    return { source: this.source.name, observedAt: this.#around.now() };
  }

  report(report: CrawlReport): void {
    this.#outputs.push(observations.put(report));
  }

  async flush(): Promise<void> {
    if (this.#outputs.length > 0) await this.#around.append(this.#outputs.splice(0));
  }
}

/** Runs a crawl, and says what stopped it short, if anything did. */
export async function problemOf(crawl: Promise<void>): Promise<Problem | null> {
  try {
    await crawl;
    return null;
  } catch (error) {
    if (error instanceof Trouble) return error.problem;
    throw error;
  }
}

/** Whatever an engine throws on a page that it did not foresee, the operator hears of it as a changed site. */
export function read<T>(name: string, use: (engine: Engine) => T | undefined): T {
  try {
    const result = use(engines[name] as Engine);
    if (result === undefined) throw new Error('it reads no such pages');
    return result;
  } catch (error) {
    if (error instanceof Trouble) throw error;
    throw new Trouble('changed', `The ${name} engine could not read a page: ${(error as Error).message.slice(0, 200)}`);
  }
}
