import { levels } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { compare } from '../hotspots/order.ts';

/** Enough of a message to show whose it is and to find it again. */
export type Citation = Pick<Message, 'source' | 'id' | 'level' | 'board' | 'author' | 'url' | 'time'>;

export function cite({ source, id, level, board, author, url, time }: Citation): Citation {
  return { source, id, level, board, author, url, time };
}

/** Sites often cut an answer's time to the minute, which would put a quick one before its own post. */
function latestTimeOf({ level, time }: Citation): number {
  return level === 'post' ? time : time + 59_999;
}

/** A total order, so that no result depends on the order in which messages are read. */
export function earliestFirst(a: Citation, b: Citation): number {
  return (
    latestTimeOf(a) - latestTimeOf(b) ||
    levels.indexOf(a.level) - levels.indexOf(b.level) ||
    compare(a.source, b.source) ||
    compare(a.id, b.id)
  );
}

/** At most `length` code units. It is a copy, since a slice would keep the whole text in memory. */
export function openingOf(text: string, length: number): string {
  if (text.length <= length) return text;
  return structuredClone(`${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`);
}
