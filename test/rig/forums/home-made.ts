import { FLOORS_A_PAGE, minuteOf, pageOf, pagesIn, THREADS_A_PAGE } from './stand-in.ts';

const row = (board, thread) => `<tr class="topic${thread.pinned ? ' top' : ''}">
  <td><a href="/topic/${thread.id}?PHPSESSID=${board.views}">${thread.title}</a></td>
  <td class="count">${board.flat(thread).length - 1} 回复</td><td class="last">${minuteOf(board.latest(thread).time)}</td></tr>`;

const comment = ({ author, time, text }) => `<li><b>${author}</b> ${text} <i title="${minuteOf(time)}">不久前</i></li>`;

const floorBox = ({ id, author, time, text, comments }) => `<div class="floor" id="f${id}">
  <a class="who">${author}</a><span class="when">发表于 ${minuteOf(time)}</span>
  <div class="words"><q>引文</q>${text}</div><ul>${comments.map(comment).join('')}</ul></div>`;

function paged(items, size, { path, query }, show) {
  const number = Number(query.page ?? 1);
  const next = number < pagesIn(items, size) ? `<a href="${path}?page=${number + 1}">下一页 »</a>` : '';
  return `<a href="/login">登录</a>${pageOf(items, number, size).map(show).join('')}${next}`;
}

/** Software that no engine knows. */
export const homeMade = {
  nests: true,
  settings: {
    selectors: {
      thread: 'tr.topic',
      replies: '.count',
      latest: '.last',
      pinned: '.top',
      floor: '.floor',
      text: '.words',
      author: '.who',
      time: '.when',
      omit: 'q',
      comment: 'li',
      commentAuthor: 'b',
      commentTime: 'i',
    },
  },
  board: () => '/board',
  thread: ({ id }) => `/topic/${id}`,
  serve(board, asked) {
    if (asked.path === '/board') return paged(board.byActivity(), THREADS_A_PAGE, asked, (one) => row(board, one));
    const thread = board.find(asked.path.slice('/topic/'.length));
    return thread && `<h1>${thread.title}</h1>${paged(thread.floors, FLOORS_A_PAGE, asked, floorBox)}`;
  },
};
