import { hash } from 'node:crypto';
import { messageKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import type { Sighting } from '../../topics/observations.ts';
import type { Table } from '../processor.ts';

/** A message unseen for this long is forgotten. If it returns, the stores' versions still keep it single. */
const MEMORY_MS = 30 * 86_400_000;

export type Seen = [words: string, facts: string, observedAt: number, version: number, time: number];
export type Revision = Pick<Message, 'change' | 'version' | 'time'>;

function fingerprint(...values: unknown[]): string {
  return hash('sha1', JSON.stringify(values), 'base64url').slice(0, 12);
}

/** Says what a sighting changes about its message, or null if it is a repeat or older than what we have. */
export function checkDuplicate(seen: Table<Seen>, sighting: Sighting): Revision | null {
  const key = messageKey(sighting);
  const { observedAt, level, board, thread, parent, author, url, followers, reposts, comments, likes, views } =
    sighting;
  const [oldWords, oldFacts, lastSeenAt = 0, oldVersion = -1, oldTime] = seen.get(key) ?? [];
  if (observedAt < lastSeenAt) return null;

  const time = sighting.time ?? oldTime ?? observedAt;
  const words = fingerprint(sighting.title, sighting.text);
  const facts = fingerprint(
    time,
    level,
    board,
    thread,
    parent,
    author,
    url,
    followers,
    reposts,
    comments,
    likes,
    views,
  );
  const repeat = words === oldWords && facts === oldFacts;
  // Based on the time, so that it still grows after the message has been forgotten.
  const version = repeat ? oldVersion : Math.max(observedAt, oldVersion + 1);
  seen.set(key, [words, facts, observedAt, version, time], observedAt + MEMORY_MS);
  if (repeat) return null;
  return { change: oldWords === undefined ? 'new' : words === oldWords ? 'recounted' : 'edited', version, time };
}
