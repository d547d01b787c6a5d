import type { Deletion } from '../../topics/deletions.ts';
import type { Footprint } from '../../topics/footprints.ts';
import { messageKey } from '../../topics/message-fields.ts';
import { observations } from '../../topics/observations.ts';
import type { Output } from '../../topics/topic.ts';
import type { Backing } from '../backing.ts';
import { publishAll } from '../log/records.ts';
import type { SearchIndex } from '../stores/search/contract.ts';
import { footprintsOf } from './footprints.ts';

/** Bounds one request. What a larger thread has besides is found by the purge, as many at a time. */
const MOST_UNDER_A_POST = 10_000;

/** A thread's messages are spread over the partitions, so all must hear that it is closed. */
export function orderOf(
  { source, id, wholeThread, deletedBy, deletedAt }: Deletion,
  footprints: Footprint[] = [],
): Output {
  const order = { kind: 'deletion', source, id, wholeThread, deletedBy, deletedAt, footprints } as const;
  return wholeThread ? observations.broadcast(order) : observations.put(order);
}

/** A deletion for each message that the index has under a post. */
export async function deletionsUnder(index: SearchIndex, post: Deletion): Promise<Deletion[]> {
  const ids = new Set([post.id]);
  for (let heads = [post.id]; heads.length > 0 && ids.size <= MOST_UNDER_A_POST;) {
    const found = await index.under(post.source, heads, MOST_UNDER_A_POST);
    heads = found.map(({ id }) => id).filter((id) => !ids.has(id));
    for (const id of heads) ids.add(id);
  }
  ids.delete(post.id);
  return Array.from(ids, (id) => ({ ...post, id, wholeThread: false }));
}

/** Once the log has them, the rest follows by itself. Doing it here as well hides the messages at once. */
export async function carryOut(
  deletions: readonly Deletion[],
  { log, index, stores, control }: Omit<Backing, 'settings'>,
): Promise<void> {
  const footprints = await footprintsOf(deletions, { stores, control });
  await publishAll(
    log,
    deletions.map((deletion) => orderOf(deletion, footprints.get(messageKey(deletion)))),
  );
  await Promise.all([stores.deletions.erase(deletions), index.erase(deletions)]);
}
