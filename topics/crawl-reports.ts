import { instant, string, type ValueOf, variant } from './avro.ts';
import { keyOf } from './topic.ts';

const completion = variant('Completion', 'completion', "Follows a thread's messages once all are in the log.", {
  source: [string, 'The source.'],
  thread: [string, 'The id of the post.'],
  observedAt: [instant, 'When the crawl ended.'],
});

/** What spiders report besides messages. */
export const crawlReports = [completion] as const;
export type CrawlReport = ValueOf<(typeof crawlReports)[number]>;

export function crawlReportKey(report: CrawlReport): string {
  return keyOf(report.source, report.thread);
}
