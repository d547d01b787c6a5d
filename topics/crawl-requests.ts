import { boolean, instant, nullable, oneOf, string, type ValueOf, variant } from './avro.ts';
import { defineTopic } from './topic.ts';

const requestFields = {
  source: [string, 'The source.'],
  url: [string, 'The first page.'],
  ticket: [string, 'Repeated in the answer. A request that is issued again unanswered keeps it.'],
  cursor: [nullable(string), 'What the spider noted last time. Only spiders read it.'],
  watchedSince: [instant, 'When the source was first watched.'],
} as const;

const boardRequest = variant('BoardRequest', 'board', "Asks for a board's list of threads.", requestFields);
export type BoardRequest = ValueOf<typeof boardRequest>;

const threadRequest = variant('ThreadRequest', 'thread', "Asks for a thread's post, replies and comments.", {
  ...requestFields,
  thread: [string, 'The id of the post.'],
  stamp: [string, 'The stamp of the list entry to answer.'],
  note: [string, 'What the spider noted about that entry.'],
  purpose: [oneOf('CrawlPurpose', ['update', 'backfill', 'revisit']), 'Why, from the most urgent to the least.'],
  sweep: [boolean, 'Whether to read from the first page, not from where the last crawl ended.'],
  troubled: [boolean, 'Whether the last attempt failed, so that the source needs to hear of a success.'],
});
export type ThreadRequest = ValueOf<typeof threadRequest>;

export type CrawlRequest = BoardRequest | ThreadRequest;

export const crawlRequests = defineTopic({
  name: 'crawl-requests',
  doc: 'Pages to fetch. One worker has all of a host, so it can take the urgent ones first.',
  audience: 'internal',
  keyedBy: 'host',
  retention: { days: 1 },
  records: [boardRequest, threadRequest],
  key: (request) => new URL(request.url).host,
});
