import type { Retention, RetentionKind } from '../settings/retention-settings.ts';
import type { Slices } from '../stores/expiry/slices.ts';
import type { SearchIndex } from '../stores/search/contract.ts';
import type { Stores } from '../stores/stores.ts';
import { longestOf } from './periods.ts';

/** The work of one sweep, by what it removes. None depends on another, so a store that is down holds up only its own. */
export function sweepsOf(
  retention: Retention,
  now: number,
  { stores: { expiry }, index }: { stores: Stores; index: SearchIndex },
): Map<RetentionKind | 'removals' | 'authors', Slices> {
  const sweeps: ReturnType<typeof sweepsOf> = new Map();
  const add = (what: Parameters<typeof sweeps.set>[0], period: number | null, sweep: (before: number) => Slices) => {
    if (period !== null) sweeps.set(what, sweep(now - period));
  };
  // Search lets go first. After a crash the stores still have the message, and both steps are made again.
  const first = index.forget.bind(index);
  add('messages', retention.messages, (before) => expiry.messages({ verdict: 'GOOD', before, first }));
  add('rejected', retention.rejected, (before) => expiry.messages({ verdict: 'BAD', before, first }));
  const anyMessage = longestOf(retention.messages, retention.rejected);
  add('removals', anyMessage, expiry.removals);
  add('authors', anyMessage, (before) => expiry.authors(before, now));
  add('alerts', retention.alerts, expiry.alerts);
  add('hotspots', retention.hotspots, expiry.hotspots);
  return sweeps;
}
