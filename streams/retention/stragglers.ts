import type { Message } from '../../topics/messages.ts';
import type { Retention } from '../settings/retention-settings.ts';
import { SLICE, type Slices } from '../stores/expiry/slices.ts';
import type { SearchIndex } from '../stores/search/contract.ts';

/**
 * Finds old messages that search has and the stores no longer lead to, as when its sink repeats a batch after a sweep.
 * Old posts that were collected lately are in the way, so each sweep reads on from where the last one stopped.
 */
export function stragglersIn(index: SearchIndex, { messages, rejected }: Retention): (now: number) => Slices {
  const periods = { GOOD: messages ?? Infinity, BAD: rejected ?? Infinity };
  let after: string | null = null;
  return async function* (now) {
    const until = now - Math.min(periods.GOOD, periods.BAD);
    if (until === -Infinity) return;
    const isOld = ({ verdict, version }: Message): boolean => version < now - periods[verdict];
    let old: Message[];
    do {
      const page = await index.walk({ query: '', until, after, limit: SLICE });
      old = page.items.filter(isOld);
      if (old.length > 0) await index.forget(old);
      after = page.next;
      yield old.length;
    } while (old.length > 0 && after !== null);
  };
}
