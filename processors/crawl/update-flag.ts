import type { ListEntry } from '../../topics/crawl-reports.ts';

/** What a list said about a thread at one moment. */
export type Summary = Pick<ListEntry, 'stamp' | 'replies'>;

/** Flags a thread for crawling when its list entry shows activity that we have not collected. */
export function flagUpdates(seen: Summary, collected: Summary | null): 0 | 1 {
  return seen.stamp === collected?.stamp ? 0 : 1;
}

/** A reply that has gone could have been on any page. */
export function hasShrunk(seen: Summary, collected: Summary | null): boolean {
  return seen.replies !== null && seen.replies < (collected?.replies ?? 0);
}
