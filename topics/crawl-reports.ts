import { boolean, instant, int, list, long, nullable, record, string, type ValueOf, variant } from './avro.ts';
import { healthState } from './health.ts';
import { keyOf } from './topic.ts';

const problem = record('CrawlProblem', 'Why something could not be read.', {
  state: [healthState, 'What it makes of the source.'],
  reason: [string, 'For the operator.'],
  waitMilliseconds: [long, 'How long the site asked us to stay away.'],
});
export type Problem = ValueOf<typeof problem>;

const observedAt = [instant, 'When the crawler said so.'] as const;
const ofSource = { source: [string, 'The source.'], observedAt } as const;
const ofThread = { ...ofSource, thread: [string, 'The id of the post.'] } as const;
const answerFields = {
  ticket: [string, 'The request that this answers.'],
  cursor: [nullable(string), 'What the spider needs next time.'],
  more: [boolean, 'Whether pages remain, to be asked for at once.'],
  problem: [nullable(problem), 'What stopped the crawl short, or if it is healthy, what was left out.'],
} as const;

const listEntry = variant('ListEntry', 'entry', 'A thread as a list shows it.', {
  ...ofThread,
  url: [string, "The thread's first page."],
  stamp: [string, 'Changes whenever the list shows new activity.'],
  replies: [nullable(long), 'How many replies the list claims.'],
  activeAt: [nullable(instant), 'When it was last written in.'],
  note: [string, 'What the spider needs in order to read the thread.'],
  watchedSince: [instant, 'When the source was first watched.'],
  backfill: [boolean, 'Whether it was there before then.'],
  collected: [boolean, 'Whether the spider that found it has read it already, so that only revisits remain.'],
});
export type ListEntry = ValueOf<typeof listEntry>;

const seenMessage = record('SeenMessage', 'A message that a crawl found.', {
  id: [string, 'Its id.'],
  parent: [nullable(string), 'For a comment, the post or reply that it is under.'],
});

const completion = variant('Completion', 'completion', "Follows a thread's messages once they are in the log.", {
  ...ofThread,
  ...answerFields,
  stamp: [string, 'The list entry that this answers.'],
  seen: [list(seenMessage), 'The messages found.'],
  unread: [list(string), 'The messages whose comments were not all read.'],
  sweepBegan: [boolean, 'Whether this crawl read the first page.'],
  sweepEnded: [boolean, 'Whether every page has now been read since the first.'],
  requests: [int, 'How many pages it asked for.'],
});
export type Completion = ValueOf<typeof completion>;

const poll = variant('Poll', 'poll', "Follows a board's list entries once they are in the log.", {
  ...ofSource,
  ...answerFields,
  activeAt: [nullable(instant), 'The time of the newest activity, if the list showed any that is new.'],
});
export type Poll = ValueOf<typeof poll>;

const threadHealth = variant('ThreadHealth', 'threadHealth', "Tells a source's task how one of its threads fared.", {
  ...ofThread,
  problem: [nullable(problem), 'What kept it from being read, if anything.'],
  missing: [nullable(boolean), 'For a newly listed thread, whether its page said that there is none.'],
});
export type ThreadHealth = ValueOf<typeof threadHealth>;

const ready = variant('CrawlerReady', 'ready', 'A crawler holds no requests. Every task gets it.', {
  observedAt,
  restarted: [boolean, 'Whether it has just started, perhaps with settings that mend what failed.'],
});

/** What spiders report besides messages. */
export const crawlReports = [listEntry, completion, poll, threadHealth, ready] as const;
export type CrawlReport = ValueOf<(typeof crawlReports)[number]>;

/** The key whose task schedules a source's board and judges its health. */
export function boardKey(source: string): string {
  return keyOf(source, '');
}

export function crawlReportKey(report: CrawlReport): string {
  if (report.kind === 'ready') return 'ready';
  const forBoard = report.kind === 'poll' || report.kind === 'threadHealth';
  return forBoard ? boardKey(report.source) : keyOf(report.source, report.thread);
}
