import type { Completion, Problem } from '../../../../topics/crawl-reports.ts';
import type { ThreadRequest } from '../../../../topics/crawl-requests.ts';
import type { Floor, ThreadPage, Writing } from '../engines/engine.ts';
import { shown } from '../fetching/addresses.ts';
import type { Page, Validators } from '../fetching/page.ts';
import { Disallowed, Missing, mayPass, Trouble } from '../trouble.ts';
import { CommentSpider, commentStamp } from './comment-spider.ts';
import { sightComments, sightFloor } from './floors.ts';
import { joinPages } from './join-pages.ts';
import { type Note, problemOf, read, type Visit } from './visit.ts';

interface Cursor {
  /** The last page read, with its floors' ids and comment stamps. */
  last?: { url: string; floors: string[]; stamps: string[] };
  /** Where the next crawl starts, in a thread that runs from new to old. */
  newer?: string;
  /** Set while a crawl is unfinished. */
  next?: string;
  /** Set while that crawl is one from the first page: how many replies it has come across. */
  swept?: number;
  /** Kept so that its counts can be brought up to date without fetching the first page. */
  post?: Writing;
  /** Set if the whole thread came in one response. */
  validators?: Validators;
}

const LONGEST_KEPT_POST = 10_000;

/** Reads a thread from where its last crawl ended, or from its first page if need be. */
export class ReplySpider {
  readonly #visit: Visit;
  readonly #request: ThreadRequest;
  readonly #note: Note;
  readonly #found: Pick<Completion, 'seen' | 'unread' | 'sweepBegan' | 'sweepEnded'> = {
    seen: [],
    unread: [],
    sweepBegan: false,
    sweepEnded: false,
  };
  readonly #wasRead: boolean;
  #cursor: Cursor;

  constructor(visit: Visit, request: ThreadRequest) {
    this.#visit = visit;
    this.#request = request;
    this.#note = JSON.parse(request.note);
    this.#cursor = JSON.parse(request.cursor ?? '{}');
    this.#wasRead = this.#cursor.last !== undefined;
  }

  async crawl(): Promise<void> {
    const visit = this.#visit;
    const { thread, ticket, stamp, troubled } = this.#request;
    const { summary } = this.#note.entry;
    const problem = await (summary ? this.#readOrSumUp() : problemOf(this.#read()));
    const missing =
      this.#isNew && this.#found.sweepBegan && !problem && !summary ? this.#found.seen.length === 0 : null;
    if (problem || visit.remark || troubled || missing !== null) {
      visit.report({ kind: 'threadHealth', ...visit.signature, thread, problem: problem ?? visit.remark, missing });
    }
    const progress = {
      cursor: JSON.stringify(this.#cursor),
      more: Boolean(this.#cursor.next),
      requests: visit.requests,
    };
    await visit.answer({
      kind: 'completion',
      ...visit.signature,
      thread,
      ticket,
      stamp,
      problem,
      ...progress,
      ...this.#found,
    });
  }

  /** Feeds and searches lead to many sites, and one that is closed or gone says nothing about the source's health. */
  async #readOrSumUp(): Promise<Problem | null> {
    const visit = this.#visit;
    const problem = await problemOf(this.#read());
    if (this.#isNew && this.#found.seen.length === 0) {
      visit.sight(this.#note.entry.post, 'post', null, this.#backfill);
      visit.leaveOut(`Only a summary was kept: ${problem?.reason ?? `${shown(this.#request.url)} is missing.`}`);
    }
    return problem && mayPass(problem)
      ? { ...problem, state: 'healthy', reason: visit.remark?.reason ?? problem.reason }
      : null;
  }

  async #read(): Promise<void> {
    const resumed = this.#cursor.next
      ? await this.#turnPage(this.#cursor.next)
      : !this.#request.sweep && (await this.#rejoin());
    if (!resumed) await this.#beginSweep();
    while (this.#cursor.next && !this.#visit.spent) {
      if (!(await this.#turnPage(this.#cursor.next))) await this.#beginSweep();
    }
  }

  /** Picks up at the last page read. False if floors have moved since, which means that one was deleted. */
  async #rejoin(): Promise<boolean> {
    const { last, newer } = this.#cursor;
    if (newer) return this.#turnPage(newer);
    if (!last || last.url === this.#request.url) return false;
    const content = (await this.#open(last.url))?.content;
    if (!content || last.floors.some((id, index) => content.floors[index]?.message.id !== id)) return false;
    await this.#take(last.url, content, last.stamps);
    return true;
  }

  async #turnPage(url: string): Promise<boolean> {
    const content = (await this.#open(url))?.content;
    if (!content) {
      if (this.#found.sweepBegan) throw this.#abandon(`links to ${shown(url)}, which is missing`);
      return false;
    }
    // A page past the end may repeat the last one, with a link to yet another.
    const before = new Set(this.#cursor.last?.floors);
    const repeats = content.floors.length > 0 && content.floors.every(({ message }) => before.has(message.id));
    if (repeats) this.#finish(content);
    else await this.#take(url, content, []);
    return true;
  }

  async #beginSweep(): Promise<void> {
    const { url, purpose, sweep } = this.#request;
    const { last, validators } = this.#cursor;
    const opened = await this.#open(url, purpose === 'revisit' ? validators : undefined);
    if (opened?.page.status === 304) return;
    this.#found.sweepBegan = true;
    if (!opened?.content) {
      this.#cursor = {};
      this.#found.sweepEnded = true;
      return;
    }
    // If this page's comments fail, the next attempt starts here again.
    this.#cursor = {};
    await this.#take(url, opened.content, sweep ? [] : (last?.stamps ?? []), 0);
    const { floors, sequel } = opened.content;
    const inOneResponse = this.#found.sweepEnded && !sequel && floors.every(({ comments }) => !comments?.next);
    if (inOneResponse) this.#cursor.validators = opened.page.validators;
  }

  /** Null if the site says that the page is gone. */
  async #open(url: string, validators?: Validators): Promise<{ page: Page; content?: ThreadPage } | null> {
    const { engine, entry } = this.#note;
    try {
      const page = await this.#visit.get(url, validators);
      if (page.status === 304) return { page };
      const reading = { ...this.#visit.reading, later: url !== this.#request.url };
      const content = read(engine, (reader) => reader.thread?.(page, entry, reading));
      const [floor] = content.floors;
      if (!floor || !content.sequel) return { page, content };
      const message = await joinPages(this.#visit, floor.message, page.url, content.sequel);
      return { page, content: { ...content, floors: [{ message }] } };
    } catch (error) {
      if (error instanceof Missing) return null;
      throw error;
    }
  }

  /** The cursor moves only once a page and its comments are all read. */
  async #take(url: string, content: ThreadPage, unchanged: string[], swept = this.#cursor.swept): Promise<void> {
    const { thread } = this.#request;
    const { floors, withheld = 0 } = content;
    for (const floor of floors) this.#found.seen.push(...sightFloor(this.#visit, thread, floor, this.#backfill));
    if (content.remark) this.#visit.leaveOut(content.remark);
    const deeper = floors.filter(({ comments }) => comments?.next);
    const { same = [], changed = [] } = Object.groupBy(deeper, (floor) =>
      unchanged.includes(commentStamp(floor)) ? 'same' : 'changed',
    );
    this.#found.unread.push(...same.map(({ message }) => message.id));
    const spider = new CommentSpider(this.#visit, this.#note.engine, changed, content.firstComments);
    for (const floor of changed) await this.#readComments(spider, floor);

    const ids = floors.map(({ message }) => message.id);
    const post = floors[ids.indexOf(thread)]?.message ?? this.#cursor.post;
    this.#cursor = {
      last: { url, floors: ids, stamps: deeper.map(commentStamp) },
      newer: content.newer ?? this.#cursor.newer,
      next: content.next ?? undefined,
      swept: swept === undefined ? undefined : swept + withheld + ids.filter((id) => id !== thread).length,
      post: post && post.text.length <= LONGEST_KEPT_POST ? post : undefined,
    };
    if (!content.next) this.#finish(content);
  }

  async #readComments(spider: CommentSpider, floor: Floor): Promise<void> {
    const { id } = floor.message;
    try {
      for await (const comments of spider.under(floor)) {
        this.#found.seen.push(...sightComments(this.#visit, this.#request.thread, id, comments, this.#backfill));
      }
    } catch (error) {
      // Discuz!'s own robots.txt rules these pages out, and the rest of such a forum is still worth having.
      if (!(error instanceof Disallowed)) throw error;
      this.#found.unread.push(id);
      this.#visit.leaveOut(`Some comments are left out: ${error.message}`);
    }
  }

  #finish({ about }: ThreadPage): void {
    const { last, newer, swept, post } = this.#cursor;
    const claimed = about?.comments ?? this.#note.entry.post.comments ?? 0;
    if (swept === 0 && claimed > 0) throw this.#abandon(`claims ${claimed} replies and shows none`);
    this.#found.sweepEnded = swept !== undefined;
    this.#cursor = { last, newer, post: post && { ...post, ...about } };
    if (swept === undefined && this.#cursor.post) this.#visit.sight(this.#cursor.post, 'post', null, this.#backfill);
  }

  #abandon(what: string): Trouble {
    this.#cursor = {};
    return new Trouble('changed', `The thread at ${shown(this.#request.url)} ${what}.`);
  }

  get #isNew(): boolean {
    return this.#request.purpose !== 'revisit' && !this.#wasRead;
  }

  get #backfill(): boolean {
    return this.#request.purpose === 'backfill';
  }
}
