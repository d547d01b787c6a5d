import type { Completion } from '../../../../topics/crawl-reports.ts';
import type { Floor, Writing } from '../engines/engine.ts';
import type { Visit } from './visit.ts';

type Seen = Completion['seen'];

/** Passes on a floor with the comments that its page shows. */
export function sightFloor(visit: Visit, thread: string, { message, comments }: Floor, backfill: boolean): Seen {
  const parent = message.parent ?? thread;
  if (message.id === thread) visit.sight(message, 'post', null, backfill);
  else visit.sight({ ...message, parent }, parent === thread ? 'reply' : 'comment', thread, backfill);
  return [
    { id: message.id, parent: null },
    ...sightComments(visit, thread, message.id, comments?.items ?? [], backfill),
  ];
}

export function sightComments(
  visit: Visit,
  thread: string,
  floor: string,
  comments: Writing[],
  backfill: boolean,
): Seen {
  return comments.map((comment) => {
    visit.sight({ ...comment, parent: comment.parent ?? floor }, 'comment', thread, backfill);
    return { id: comment.id, parent: floor };
  });
}
