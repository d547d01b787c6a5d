import { hash } from 'node:crypto';
import { messageKey, type Verdict } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import type { Correction, Sighting } from '../../topics/observations.ts';
import type { Table } from '../processor.ts';

/** A message unseen for this long is forgotten, unless it was corrected. If it returns, the stores' versions still keep it single. */
const MEMORY_MS = 30 * 86_400_000;

export type Seen = [
  words: string,
  facts: string,
  observedAt: number,
  version: number,
  time: number,
  correction?: Verdict,
];
export type Revision = Pick<Message, 'change' | 'version' | 'time'> & {
  /** The verdict that a user gave the message, at any time. */
  correction: Verdict | undefined;
};

/** In place of the facts' fingerprint, so that the next sighting is no repeat and carries the correction out. */
const CORRECTION_WAITS = '';

function fingerprint(...values: unknown[]): string {
  return hash('sha1', JSON.stringify(values), 'base64url').slice(0, 12);
}

function factsOf(message: Sighting | Message, time: number): string {
  const { level, board, thread, parent, author, url, followers, reposts, comments, likes, views } = message;
  return fingerprint(time, level, board, thread, parent, author, url, followers, reposts, comments, likes, views);
}

/** Says what a sighting changes about its message, or null if it is a repeat or older than what we have. */
export function checkDuplicate(seen: Table<Seen>, sighting: Sighting, renewAfterMs = Infinity): Revision | null {
  const key = messageKey(sighting);
  const { observedAt } = sighting;
  const [oldWords, oldFacts, lastSeenAt = 0, oldVersion = -1, oldTime, correction] = seen.get(key) ?? [];
  if (observedAt < lastSeenAt) return null;

  const time = sighting.time ?? oldTime ?? observedAt;
  const words = fingerprint(sighting.title, sighting.text);
  const facts = factsOf(sighting, time);
  // With retention, a repeat is passed on now and then, so that the stores keep what is still being collected.
  const repeat = words === oldWords && facts === oldFacts && observedAt - oldVersion < renewAfterMs;
  // Based on the time, so that it still grows after the message has been forgotten.
  const version = repeat ? oldVersion : Math.max(observedAt, oldVersion + 1);
  if (correction) seen.set(key, [words, facts, observedAt, version, time, correction]);
  else seen.set(key, [words, facts, observedAt, version, time], observedAt + MEMORY_MS);
  if (repeat) return null;
  const slight = oldFacts === CORRECTION_WAITS ? 'corrected' : 'recounted';
  return { change: oldWords === undefined ? 'new' : words === oldWords ? slight : 'edited', version, time, correction };
}

/** Remembers a correction for good. Null if an edit has overtaken it, since sending it on would undo that edit. */
export function noteCorrection(seen: Table<Seen>, { message, verdict }: Correction): Revision | null {
  const key = messageKey(message);
  const words = fingerprint(message.title, message.text);
  const [latestWords = words, , lastSeenAt = message.observedAt, latestVersion = message.version, time = message.time] =
    seen.get(key) ?? [];
  if (words !== latestWords) {
    seen.set(key, [latestWords, CORRECTION_WAITS, lastSeenAt, latestVersion, time, verdict]);
    return null;
  }
  const version = Math.max(latestVersion, message.version) + 1;
  seen.set(key, [words, factsOf(message, message.time), lastSeenAt, version, message.time, verdict]);
  return { change: 'corrected', version, time: message.time, correction: verdict };
}
