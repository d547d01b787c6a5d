import { EventEmitter, once } from 'node:events';
import { LRUCache } from 'lru-cache';
import { turns } from '../../../../topics/turns.ts';
import type { Log } from '../../../log/log.ts';
import { publish, watch } from '../../../log/records.ts';

/** How workers share a host. The order of the log settles a race, so their clocks need not agree. */
export interface Turns {
  /** When this worker last heard any worker claim the host, by `performance.now()`. */
  lastAt(host: string): number | undefined;
  /** Whether the caller may send its request, which it may not if another claim got into the log first. */
  claim(host: string, signal: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}

const MOST_HOSTS = 50_000;

export async function shareTurns(log: Log): Promise<Turns> {
  const heard = new LRUCache<string, number>({ max: MOST_HOSTS });
  const echoes = new EventEmitter();
  const following = await watch(log, turns, { last: 0 }, (claims) => {
    for (const { key: host, value } of claims) {
      if (value) echoes.emit(value.id, heard.get(host));
      heard.set(host, performance.now());
    }
  });

  return {
    lastAt: (host) => heard.get(host),
    async claim(host, signal) {
      const id = crypto.randomUUID();
      const before = heard.get(host);
      const echo = once(echoes, id, { signal });
      const [[previous]] = await Promise.all([echo, publish(log, [turns.put({ host, id })])]);
      return previous === before;
    },
    close: () => following.stop(),
  };
}
