import { Board, type Comment } from '../../deploy/demo/board.ts';
import { Crowd } from '../../deploy/demo/crowd.ts';

const OPENS = Date.UTC(2026, 2, 15, 4);
const HALF_AN_HOUR = 1_800_000;
/** Spreads that half hour over two days, so that messages also leave the window. */
const STRETCH = 96;

/** The demo forum's talk as rows of a file, at all three levels. */
export function madeUpDays() {
  const board = new Board();
  const crowd = new Crowd(board, 1, OPENS);
  for (let time = OPENS; time < OPENS + HALF_AN_HOUR;) time += crowd.speak(time);

  const said = ({ text, author, time }: Comment) => ({
    text,
    author,
    time: new Date(OPENS + (time - OPENS) * STRETCH).toISOString(),
  });
  return board.list().flatMap(({ title, opening, replies }) => {
    const thread = String(opening.id);
    return [
      { id: thread, title, ...said(opening) },
      ...replies.flatMap((reply) => [
        { id: String(reply.id), thread, parent: thread, ...said(reply) },
        ...reply.comments.map((comment) => ({ thread, parent: String(reply.id), ...said(comment) })),
      ]),
    ];
  });
}
