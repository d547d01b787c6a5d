import type { Span } from '../../../topics/alerts.ts';
import type { Monitor } from '../../../topics/control.ts';
import type { Message } from '../../../topics/messages.ts';
import type { Identity } from '../tables/schema.ts';
import type { Counting, Counts } from './counting.ts';

/** What became of a message at its source, and what is left of it. */
export interface Trace {
  readonly removedAt: number | null;
  /** The id of the capture that best shows it. */
  readonly capture: string | null;
}

export type Marked = Message & { titleSpans: Span[]; textSpans: Span[] };

export interface Found<Extra = unknown> {
  readonly total: number;
  /** Newest first. */
  readonly items: (Marked & Extra)[];
}

/** What messages are filtered by. Every index keeps these beside the words, so that they can be counted by as well. */
export const dimensions = ['source', 'board', 'category', 'level', 'sentiment', 'verdict'] as const;
export type Dimension = (typeof dimensions)[number];

/** Which messages are meant. They meet all that is given, and a dimension means what it does in a query. */
export interface Criteria extends Partial<Readonly<Record<Dimension, string>>> {
  /** An empty one finds everything. */
  readonly query: string;
  /** As in a rule. */
  readonly sounds?: boolean;
  /** The earliest `time` of a message. */
  readonly since?: number | null;
  /** The first `time` that is too late. */
  readonly until?: number | null;
}

/** Criteria as a user gives them. */
export interface SliceRequest extends Criteria {
  /** Keeps what that monitor covers as it is now defined. */
  readonly monitor?: string;
  /** Keeps the messages of that monitor's hotspot, and of all that have merged with it. */
  readonly hotspot?: string;
}

/** Criteria as an index takes them, with a request's names looked up. */
export interface Slice extends Criteria {
  readonly scope?: Monitor;
  /** No other message is meant. */
  readonly among?: readonly Identity[];
}

/** The times of the earliest and the latest of some messages. */
export interface Extent {
  readonly first: number;
  readonly last: number;
}

export interface Paging {
  readonly limit: number;
  readonly offset: number;
}

/** Where a walk through all the results of a search has got to. */
export interface Stride {
  /** The `next` of the page before. Without it, the walk begins at the newest message. */
  readonly after?: string | null;
  /** At most 10,000. */
  readonly limit: number;
}

export interface Walked<Extra = unknown> {
  /** Newest first. Where the matcher must read the candidates, a page may be short or empty and yet not the last. */
  readonly items: (Marked & Extra)[];
  /** Null at the end. */
  readonly next: string | null;
}

/** The values that stored messages have, commonest first. */
export type Choices = Record<'source' | 'board' | 'category', string[]>;

export const MOST_CHOICES = 300;

export type Versioned = Identity & Pick<Message, 'version'>;

/** As much of a message as it takes to find its place in a thread. */
export type Placing = Pick<Message, 'id' | 'level' | 'parent' | 'time'>;

/** The latest version of every message, GOOD or BAD. One test suite runs against each back end. */
export interface SearchIndex {
  /** Keeps the highest version of each message. */
  save(messages: readonly Message[]): Promise<void>;
  find(request: Slice & Paging): Promise<Found>;
  /** One page of all that `find` finds. Each costs the same, and new messages shift none. */
  walk(request: Slice & Stride): Promise<Walked>;
  /** An answer for each. The embedded index gives them all from one moment. */
  count(requests: readonly Counting[]): Promise<Counts[]>;
  /** Wide enough for all that `find` finds, and wider if the matcher would reject some. Null if nothing can match. */
  extent(slice: Slice): Promise<Extent | null>;
  /** Takes these messages out at once and for good: no later `save` brings one back, nor brings one that is yet to come. */
  erase(identities: readonly Identity[]): Promise<void>;
  /** Takes these messages out, unless it has a later version. Unlike an erased one, each may be saved again. */
  forget(versions: readonly Versioned[]): Promise<void>;
  /** Clears what erased messages have left in a large index's files, which `erase` does not wait for. */
  sweep(signal: AbortSignal): Promise<void>;
  get(message: Identity): Promise<Message | null>;
  /** Those that it has, in no order. */
  getAll(source: string, ids: readonly string[]): Promise<Message[]>;
  /** The earliest messages whose `thread`, or else `parent`, is one of these ids. */
  under(source: string, ids: readonly string[], limit: number): Promise<Placing[]>;
  /** With a source, the boards are that source's. */
  choices(source?: string): Promise<Choices>;
  /** Whether it has had all that the stores held when it was made. */
  isFilled(): Promise<boolean>;
  markFilled(): Promise<void>;
  close(): Promise<void>;
}

export interface ThreadRequest extends Identity {
  /** Only to mark its matches. */
  readonly query?: string;
  readonly sounds?: boolean;
  /** From 1. Without it, the page that has the message. */
  readonly page?: number;
  readonly limit: number;
}

/** One page of the thread that a message is in. */
export interface ThreadPage<Extra = unknown> {
  readonly message: Marked & Extra;
  /** Null if it was never collected. */
  readonly post: (Marked & Extra) | null;
  /** How many messages are under the post. */
  readonly total: number;
  /** False if there are more than are shown on all the pages. */
  readonly complete: boolean;
  readonly page: number;
  readonly pages: number;
  /** Oldest first, each reply before its comments. */
  readonly items: (Marked & Extra & ThreadPlace)[];
}

export interface ThreadPlace {
  /** The id of the reply that it is shown under. */
  readonly under: string | null;
  /** The author whom it answers, where that is not plain from its place. */
  readonly answers: string | null;
  /** A reply from an earlier page, repeated above the rest of its comments. */
  readonly continued: boolean;
}

export interface Search {
  find(request: SliceRequest & Paging): Promise<Found<Trace>>;
  walk(request: SliceRequest & Stride): Promise<Walked<Trace>>;
  thread(request: ThreadRequest): Promise<ThreadPage<Trace>>;
  choices(source?: string): Promise<Choices & { monitor: string[] }>;
}
