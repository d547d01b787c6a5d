import { Retelling } from '../../processors/story/retelling.ts';
import type { Message } from '../../topics/messages.ts';

export const NOON = Date.UTC(2026, 2, 15, 4);

/** As much of a message as a story reads. */
export function aPost(fields: Partial<Message>) {
  const place = { source: 'forum', id: '1', board: '校园', thread: null, parent: null, url: 'https://forum.example/1' };
  const words = { level: 'post', title: null, text: '', author: null, keywords: ['食堂', '涨价'] };
  return { ...place, ...words, time: NOON, observedAt: 2 * NOON, reposts: null, weight: 1, ...fields } as Message;
}

export function retell(
  messages: Message[],
  subject = { title: '二食堂的面涨价了', keywords: ['食堂', '涨价', '后勤'] },
) {
  const retelling = new Retelling();
  for (const message of messages) retelling.add(message);
  return retelling.finish(subject);
}
