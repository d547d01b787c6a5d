import { Mistake } from '../../../processors/mistake.ts';
import type { Message } from '../../../topics/messages.ts';
import type { Placing, SearchIndex, ThreadPage, ThreadRequest } from './contract.ts';
import { inquiryOf } from './inquiry.ts';
import { headOf, inReadingOrder } from './thread-order.ts';

export const MOST_IN_THREAD = 50_000;
/** How far messages that name only their parent are followed, up or down. */
const MOST_STEPS = 20;

/** Climbs to the top of a thread. If the post is missing, that is the id that the messages under it give. */
async function topOf(index: SearchIndex, message: Message): Promise<{ id: string; post: Message | null }> {
  const passed = new Set<string>();
  for (let reached = message; ;) {
    const head = headOf(reached);
    passed.add(reached.id);
    if (head === null || passed.has(head) || passed.size > MOST_STEPS) return { id: reached.id, post: reached };
    const above = await index.get({ source: message.source, id: head });
    if (!above) return { id: head, post: null };
    reached = above;
  }
}

async function membersUnder(index: SearchIndex, source: string, top: string, most: number): Promise<Placing[]> {
  const members: Placing[] = [];
  for (let heads = [top], step = 0; heads.length > 0 && members.length <= most && step <= MOST_STEPS; step++) {
    const found = (await index.under(source, heads, most + 1 - members.length)).filter(({ id }) => id !== top);
    for (const member of found) members.push(member);
    heads = found.map(({ id }) => id);
  }
  return members;
}

/** Orders a whole thread from the index's few bytes for each message, and reads only the messages of one page. */
export async function readThread(
  index: SearchIndex,
  { source, id, query = '', sounds, page: wanted, limit }: ThreadRequest,
  most = MOST_IN_THREAD,
): Promise<ThreadPage> {
  const { mark } = inquiryOf({ query, sounds });
  const message = await index.get({ source, id });
  if (!message) throw new Mistake('not_found', 'No message has that source and id. Give both as a search does.');
  const top = await topOf(index, message);
  const found = await membersUnder(index, source, top.id, most);
  const members = found.slice(0, most);
  // It may be past the limit, or so new that a server's index gives it by id alone.
  if (id !== top.id && !members.some((member) => member.id === id)) members.push(message);

  const lines = inReadingOrder(members);
  const pages = Math.max(1, Math.ceil(lines.length / limit));
  const own = Math.floor(lines.findIndex((line) => line.id === id) / limit) + 1;
  const page = Math.min(pages, wanted ?? Math.max(1, own));
  const shown = lines.slice((page - 1) * limit, page * limit);
  const continued = shown[0]?.under;
  if (continued) shown.unshift({ id: continued, under: null });

  const parents = new Map(members.map((member) => [member.id, member.parent]));
  const needed = new Set(shown.flatMap((line) => [line.id, parents.get(line.id) ?? line.id]));
  const stored = new Map((await index.getAll(source, [...needed])).map((each) => [each.id, each]));
  const items = shown.flatMap(({ id, under }) => {
    const item = stored.get(id);
    if (!item) return [];
    const answered = item.parent === null || [id, under, top.id].includes(item.parent) ? null : stored.get(item.parent);
    return { ...mark(item), under, answers: answered?.author ?? null, continued: id === continued };
  });
  const post = top.post && mark(top.post);
  return { message: mark(message), post, total: lines.length, complete: found.length <= most, page, pages, items };
}
