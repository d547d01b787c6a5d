import { crc32 } from 'node:zlib';
import { Mistake } from '../../processors/mistake.ts';
import { splitKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { withinLimits } from './limits.ts';
import type { Attention, Content, Entry, Identity } from './tables/schema.ts';

export type MessageRow = Identity & Content & Attention;

/** Undoes `messageKey`. */
export function identityOf(key: string): Identity {
  if (!key.includes('/')) throw new Mistake('unstorable', "A message's key must have the form source/id.");
  return splitKey(key);
}

export function toRow(message: Message): MessageRow {
  return withinLimits({
    source: message.source,
    id: message.id,
    board: message.board,
    thread: message.thread,
    parent: message.parent,
    title: message.title,
    text: message.text,
    author: message.author,
    followers: message.followers,
    influence: message.influence,
    url: message.url,
    time: message.time,
    observed_at: message.observedAt,
    historic: Number(message.historic),
    last_change: message.change,
    corrected: Number(message.corrected),
    junk: message.junk,
    sentiment: message.sentiment,
    keywords: JSON.stringify(message.keywords),
    category: message.category,
    subjects: JSON.stringify(message.subjects),
    reposts: message.reposts,
    comments: message.comments,
    likes: message.likes,
    views: message.views,
    weight: message.weight,
  });
}

export function toEntry({ source, id, version, level, verdict }: Message, row: MessageRow): Entry {
  const fingerprint = crc32(JSON.stringify([level, verdict, row]));
  return withinLimits({ source, id, version, fingerprint, level, verdict });
}

export function fromRow({ version, level, verdict }: Entry, row: MessageRow): Message {
  const { observed_at, historic, last_change, corrected, keywords, subjects, ...same } = row;
  return {
    ...same,
    level,
    observedAt: observed_at,
    historic: historic === 1,
    version,
    change: last_change,
    verdict,
    corrected: corrected === 1,
    keywords: JSON.parse(keywords) as string[],
    subjects: JSON.parse(subjects) as string[],
  };
}

/** Two different messages may claim one version. The fingerprint picks the same one whichever came first. */
export function compareEntries(a: Entry, b: Entry): number {
  return a.version - b.version || a.fingerprint - b.fingerprint;
}
