import type { Completion } from '../../../../topics/crawl-reports.ts';
import type { Floor, Writing } from '../engines/engine.ts';
import type { Visit } from './visit.ts';

type Seen = Completion['seen'];

/** Passes on a post or reply with the comments that its page shows. */
export function sightFloor(visit: Visit, thread: string, { message, comments }: Floor, backfill: boolean): Seen {
  const isPost = message.id === thread;
  if (isPost) visit.sight(message, 'post', null, backfill);
  else visit.sight({ ...message, parent: message.parent ?? thread }, 'reply', thread, backfill);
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
