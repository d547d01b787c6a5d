import type { Problem, ThreadHealth } from '../../topics/crawl-reports.ts';
import type { SourceHealth } from '../../topics/health.ts';
import type { Source } from '../../topics/source.ts';
import { HOUR, LONGEST_THREAD_BACKOFF } from './timing.ts';

/** The evidence on how a source is doing. */
export interface Vitals {
  watchedSince: number;
  answered: boolean;
  activeAt: number | null;
  /** What stopped the last poll. */
  problem: Problem | null;
  /** The threads that cannot be read, latest first. */
  threads: ThreadHealth[];
  /** How many of the latest new threads were listed and then not there. */
  missingInARow: number;
  anyThreadRead: boolean;
}

type Finding = Pick<Problem, 'state' | 'reason'> | null;

const MOST_THREADS = 50;
/** Moderators do delete new threads, but seldom every one. */
const MISSING_TO_WORRY = 5;

export function noteThread(vitals: Vitals, news: ThreadHealth): void {
  vitals.threads = withThread(vitals.threads, news);
  if (news.missing === null) return;
  vitals.missingInARow = news.missing ? vitals.missingInARow + 1 : 0;
  vitals.anyThreadRead ||= !news.missing;
}

function withThread(threads: ThreadHealth[], news: ThreadHealth): ThreadHealth[] {
  const others = threads.filter(({ thread }) => thread !== news.thread);
  // Mere remarks must not crowd out failures.
  const isRemark = ({ problem }: ThreadHealth) => Number(problem?.state === 'healthy');
  return news.problem ? [news, ...others].sort((a, b) => isRemark(a) - isRemark(b)).slice(0, MOST_THREADS) : others;
}

export function judgeHealth(source: Source, vitals: Vitals, now: number): SourceHealth {
  // A thread that still fails says so again within its backoff. One that has not was given up.
  const ofThreads = vitals.threads.filter(({ observedAt }) => now - observedAt < 2 * LONGEST_THREAD_BACKOFF);
  const findings = [
    vitals.problem,
    ...ofThreads.map(({ problem }) => problem),
    deadLinks(vitals),
    silence(source, vitals, now),
  ];
  const worst = findings.find((found) => found && found.state !== 'healthy') ?? findings.find(Boolean);
  return {
    source: source.name,
    state: worst?.state ?? (vitals.answered ? 'healthy' : 'starting'),
    reason: worst?.reason ?? null,
    checkedAt: now,
    lastMessageAt: vitals.activeAt,
  };
}

function deadLinks({ missingInARow, anyThreadRead }: Vitals): Finding {
  if (missingInARow < (anyThreadRead ? MISSING_TO_WORRY : 1)) return null;
  return { state: 'changed', reason: 'The newest threads that it lists are missing or not public when opened.' };
}

function silence(source: Source, vitals: Vitals, now: number): Finding {
  const hours = (now - (vitals.activeAt ?? vitals.watchedSince)) / HOUR;
  if (source.once !== null || hours <= source.silentAfterHours) return null;
  return { state: 'silent', reason: `It has shown nothing new for more than ${source.silentAfterHours} hours.` };
}
