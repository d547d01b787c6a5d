import { FLOORS_A_PAGE, pageOf, pagesIn, THREADS_A_PAGE } from './stand-in.ts';

const iso = (time) => new Date(time).toISOString();

const topicOf = (board, thread) => ({
  id: thread.id,
  title: thread.title,
  pinned: thread.pinned,
  views: board.views,
  posts_count: board.flat(thread).length,
  highest_post_number: thread.written,
  last_posted_at: iso(board.latest(thread).time),
  bumped_at: iso(board.latest(thread).time),
});

const postOf = ({ id, number, author, time, text, parent }) => ({
  id,
  post_number: number,
  post_type: 1,
  username: author,
  created_at: iso(time),
  reply_to_post_number: parent?.number ?? null,
  cooked: `${parent ? `<aside class="quote" data-post="${parent.number}">${parent.text}</aside>` : ''}<p>${text}</p>`,
});

/** Installed in a subfolder. */
export const discourse = {
  nests: true,
  board: () => '/bbs/c/campus/5',
  thread: ({ id }) => `/bbs/t/2026-canteen/${id}/7`,
  serve(board, { path, query }) {
    if (!path.startsWith('/bbs/')) return null;
    if (!path.endsWith('.json')) return '<meta name="generator" content="Discourse 3.5.0"><div id="main-outlet"></div>';
    if (path.endsWith('/latest.json')) {
      const next = Number(query.page ?? 0) + 1;
      const topics = pageOf(board.byActivity(), next, THREADS_A_PAGE).map((thread) => topicOf(board, thread));
      const more = next < pagesIn(board.threads, THREADS_A_PAGE) ? `/bbs/c/campus/5/l/latest?page=${next}` : undefined;
      return { topic_list: { topics, more_topics_url: more } };
    }
    const thread = board.find(/^\/bbs\/t\/(\d+)\.json$/.exec(path)?.[1]);
    const posts = thread ? pageOf(board.flat(thread), Number(query.page ?? 1), FLOORS_A_PAGE).map(postOf) : [];
    if (posts.length === 0) return [404, { error_type: 'not_found' }];
    return { ...topicOf(board, thread), post_stream: { posts, stream: board.flat(thread).map(({ id }) => id) } };
  },
};
