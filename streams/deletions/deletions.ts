import { Mistake } from '../../processors/mistake.ts';
import type { Deletion } from '../../topics/deletions.ts';
import { messageKey } from '../../topics/message-fields.ts';
import type { Backing } from '../backing.ts';
import { headOf } from '../stores/search/thread-order.ts';
import { carryOut, deletionsUnder } from './carry-out.ts';
import type { DeletionRequest, Deletions } from './contract.ts';

export function openDeletions(backing: Backing): Deletions {
  const { index, stores } = backing;

  /** Refuses a request that names what was never collected. A repeat is no mistake. */
  async function check({ messages, wholeThread }: DeletionRequest, gone: Set<string>): Promise<void> {
    for (const { source, id } of messages.filter((message) => !gone.has(messageKey(message)))) {
      // Search may show a message before the stores have it, and lacks some while it is filled from them.
      const message = (await index.get({ source, id })) ?? (await stores.messages.get({ source, id }));
      // Retention may have taken the message and left its words elsewhere.
      if (!message && (await stores.deletions.isQuoted({ source, id }))) continue;
      const named = `${JSON.stringify(id)} in ${JSON.stringify(source)}`;
      if (!message) throw new Mistake('not_found', `There is no message ${named}, so nothing was deleted.`);
      if (wholeThread && headOf(message) !== null) {
        throw new Mistake('invalid_request', `wholeThread: ${named} is not a post, so nothing was deleted.`);
      }
    }
  }

  return {
    async make(request) {
      const { messages, wholeThread, deletedBy } = request;
      const gone = new Set((await stores.deletions.find([...messages])).map(messageKey));
      await check(request, gone);
      const deletedAt = Date.now();
      const wanted = new Map<string, Deletion>();
      for (const { source, id } of messages) {
        const deletion = { source, id, wholeThread, deletedBy, deletedAt };
        const under = wholeThread ? await deletionsUnder(index, deletion) : [];
        for (const each of [deletion, ...under]) wanted.set(messageKey(each), each);
      }
      await carryOut([...wanted.values()], backing);
      return { deleted: new Set(wanted.keys()).difference(gone).size };
    },
    list: (limit, offset) => stores.deletions.list(limit, offset),
  };
}
