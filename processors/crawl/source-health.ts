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
}

const MOST_THREADS = 50;

export function withThread(threads: ThreadHealth[], news: ThreadHealth): ThreadHealth[] {
  const others = threads.filter(({ thread }) => thread !== news.thread);
  // Mere remarks must not crowd out failures.
  const isRemark = ({ problem }: ThreadHealth) => Number(problem?.state === 'healthy');
  return news.problem ? [news, ...others].sort((a, b) => isRemark(a) - isRemark(b)).slice(0, MOST_THREADS) : others;
}

export function judgeHealth(source: Source, vitals: Vitals, now: number): SourceHealth {
  // A thread that still fails says so again within its backoff. One that has not was given up.
  const ofThreads = vitals.threads.filter(({ observedAt }) => now - observedAt < 2 * LONGEST_THREAD_BACKOFF);
  const findings = [vitals.problem, ...ofThreads.map(({ problem }) => problem), silence(source, vitals, now)];
  const worst = findings.find((found) => found && found.state !== 'healthy') ?? findings.find(Boolean);
  return {
    source: source.name,
    state: worst?.state ?? (vitals.answered ? 'healthy' : 'starting'),
    reason: worst?.reason ?? null,
    checkedAt: now,
    lastMessageAt: vitals.activeAt,
  };
}

function silence(source: Source, vitals: Vitals, now: number): Pick<Problem, 'state' | 'reason'> | null {
  const hours = (now - (vitals.activeAt ?? vitals.watchedSince)) / HOUR;
  if (source.once !== null || hours <= source.silentAfterHours) return null;
  return { state: 'silent', reason: `It has shown nothing new for more than ${source.silentAfterHours} hours.` };
}
