import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Message } from '../../../topics/messages.ts';
import type { Resources } from '../../resources.ts';
import type { Stage } from '../../tasks/stage.ts';

const BATCH = 1_000;

/**
 * Fills a new search index from the stores, since its sinks have long passed what a lost index held.
 * They go on writing meanwhile, and the highest version of a message wins.
 */
export async function refillSearch(sinks: readonly Stage[], resources: Resources, signal: AbortSignal): Promise<void> {
  const index = await resources.search();
  if (index.isFilled()) return;
  // The stores must first have everything that the lost index was given.
  for (const { name, from } of sinks) if ((await resources.log.lag(name, from)) > 0) return;
  const batch: Message[] = [];
  for await (const message of (await resources.stores()).messages.all()) {
    if (batch.push(message) < BATCH) continue;
    index.save(batch.splice(0));
    await nextTurn();
    if (signal.aborted) return;
  }
  index.save(batch);
  index.markFilled();
}
