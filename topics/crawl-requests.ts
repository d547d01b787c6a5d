import { string, type ValueOf, variant } from './avro.ts';
import { defineTopic } from './topic.ts';

const boardRequest = variant('BoardRequest', 'board', "Asks for a board's list of threads.", {
  source: [string, 'The source.'],
  url: [string, 'The first list page.'],
});
export type CrawlRequest = ValueOf<typeof boardRequest>;

export const crawlRequests = defineTopic({
  name: 'crawl-requests',
  doc: 'Pages to fetch. One worker has all of a host, so its rate holds across workers.',
  audience: 'internal',
  keyedBy: 'host',
  retention: { days: 1 },
  records: [boardRequest],
  key: (request) => new URL(request.url).host,
});
