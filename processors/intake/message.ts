import type { Message } from '../../topics/messages.ts';
import type { Sighting } from '../../topics/observations.ts';
import type { Judgement } from '../classifier/classifier.ts';
import { influenceOf, weightOf } from '../hotspots/weight.ts';
import type { Revision } from './duplicates.ts';

export type Said = Omit<Sighting, 'kind'>;

/** A sighting with all that was made of it. Spelt out, since an object that is spread together is slow to read. */
export function messageOf(
  said: Said,
  { time, version, change, correction }: Revision,
  { verdict, junk, sentiment }: Judgement,
  keywords: string[],
  { category, subjects }: Pick<Message, 'category' | 'subjects'>,
): Message {
  return {
    source: said.source,
    id: said.id,
    level: said.level,
    board: said.board,
    thread: said.thread,
    parent: said.parent,
    title: said.title,
    text: said.text,
    author: said.author,
    followers: said.followers,
    url: said.url,
    reposts: said.reposts,
    comments: said.comments,
    likes: said.likes,
    views: said.views,
    observedAt: said.observedAt,
    historic: said.historic,
    time,
    version,
    change,
    verdict: correction ?? verdict,
    corrected: correction !== undefined,
    junk,
    sentiment,
    keywords,
    category,
    subjects,
    weight: weightOf(said),
    influence: influenceOf(said),
  };
}
