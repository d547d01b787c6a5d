import { inChina, minuteOf } from './stand-in.ts';

export const TOKEN = '2.00made-up-token';
const LONGEST_SHOWN = 140;

function writtenOf({ id, author, time, text }) {
  const [weekday, day, month, year] = new Date(time + inChina(time).offsetNanoseconds / 1e6).toUTCString().split(/,? /);
  const date = `${weekday} ${month} ${day} ${minuteOf(time).slice(11)}:00 +0800 ${year}`;
  return { id, text, created_at: date, user: { id: 1, screen_name: author, followers_count: 42 } };
}

function statusOf(board, thread, whole = false) {
  const { text } = thread.floors[0];
  const isLongText = text.length > LONGEST_SHOWN;
  return {
    ...writtenOf({ ...thread.floors[0], id: thread.id, text: text.slice(0, LONGEST_SHOWN) }),
    isLongText,
    longText: isLongText && whole ? { longTextContent: text } : undefined,
    retweeted_status: thread.original,
    reposts_count: board.views,
    comments_count: board.flat(thread).length - 1,
  };
}

/** Newest first, and in smaller pages than were asked for. */
function paged(name, items, size, { since_id: since = 0, max_id: most = Number.POSITIVE_INFINITY }) {
  const within = items.filter(({ id }) => id > Number(since) && id <= Number(most)).toReversed();
  return { [name]: within.slice(0, size), next_cursor: within[size]?.id ?? 0, total_number: items.length };
}

export const refusal = (status, code) => [
  status,
  { error: `refused: ${TOKEN}`, error_code: code, request: '/2/x.json' },
];

export const weibo = {
  nests: true,
  settings: { token: TOKEN },
  board: () => '/2/statuses/home_timeline.json',
  thread: ({ id }) => `/2/statuses/show.json?id=${id}`,
  serve(board, { path, query, headers }) {
    if (headers.authorization !== `OAuth2 ${TOKEN}`) return refusal(403, 10006);
    if (path.endsWith('_timeline.json')) {
      return paged(
        'statuses',
        board.threads.map((thread) => statusOf(board, thread)),
        5,
        query,
      );
    }
    const thread = board.find(query.id ?? query.ids);
    if (!thread) return refusal(400, 20101);
    if (path === '/2/statuses/show.json') return statusOf(board, thread);
    if (path === '/2/statuses/show_batch.json') return { statuses: [statusOf(board, thread, query.isGetLongText)] };
    const comments = board
      .flat(thread)
      .slice(1)
      .map((comment) => ({
        ...writtenOf(comment),
        rootid: (comment.parent ?? comment).id,
        reply_comment: comment.parent && writtenOf(comment.parent),
        status: statusOf(board, thread),
      }));
    return paged('comments', comments, 8, query);
  },
};
