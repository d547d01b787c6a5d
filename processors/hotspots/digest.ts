import type { Digest } from '../../topics/digests.ts';
import { messageKey, threadKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import { combine, hashOf } from '../keywords/hash.ts';
import type { Words } from '../keywords/keywords.ts';
import { sketchOf } from './copies.ts';
import { headlineOf } from './headline.ts';

/** Reduces a message to the unit that hotspots are made of. */
export function digestOf(message: Message, words: Words, matched: boolean): Omit<Digest, 'monitor' | 'after'> {
  return {
    kind: 'digest',
    message: messageKey(message),
    version: message.version,
    revised: message.change !== 'new',
    time: Math.min(message.time, message.observedAt),
    thread: threadKey(message),
    author: message.author === null ? null : combine(hashOf(message.source), hashOf(message.author)),
    headline: headlineOf(message),
    terms: words.terms,
    strengths: words.strengths,
    sketch: sketchOf(message.text),
    keywords: words.keywords,
    category: message.category,
    sentiment: message.sentiment,
    matched,
    weight: message.weight,
    influence: message.influence,
  };
}
