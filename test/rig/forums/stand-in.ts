import { crawlLoop, testClock } from '../crawl-loop.ts';
import { webServer } from '../web-server.ts';

export const THREADS_A_PAGE = 3;
export const FLOORS_A_PAGE = 4;

export const pageOf = (items, number, size) => items.slice((number - 1) * size, number * size);
export const pagesIn = (items, size) => Math.max(Math.ceil(items.length / size), 1);
export const inChina = (time) => Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('Asia/Shanghai');
/** As in `2026-03-15 09:05`. */
export const minuteOf = (time) => inChina(time).toPlainDateTime().toString().slice(0, 16).replace('T', ' ');

/** What a made-up forum holds, whatever software shows it. A thread's first floor is its post. */
function madeUpBoard(clock) {
  let serial = 100;
  const write = (text) => {
    // Most forums show no seconds.
    const time = Math.floor(clock.pass({ minutes: 1 }) / 60_000) * 60_000;
    return { id: ++serial, author: `user${serial}`, text, time, comments: [] };
  };
  const board = {
    threads: [],
    views: 0,
    open(title, replies = 0, pinned = false) {
      const thread = { id: ++serial, title, pinned, written: 0, floors: [] };
      board.threads.push(thread);
      board.reply(thread, `${title}的正文`);
      for (let i = 1; i <= replies; i++) board.reply(thread, `${title}的回复${i}`);
      return thread;
    },
    reply(thread, text) {
      thread.floors.push({ ...write(text), number: ++thread.written });
      return thread.floors.at(-1);
    },
    comment(thread, floor, text) {
      floor.comments.push({ ...write(text), number: ++thread.written, parent: floor });
    },
    find: (id) => board.threads.find((thread) => thread.id === Number(id)),
    /** The post, replies and comments in the order that they were written. */
    flat: (thread) => thread.floors.flatMap((floor) => [floor, ...floor.comments]).sort((a, b) => a.id - b.id),
    latest: (thread) => board.flat(thread).at(-1),
    byActivity: () => board.threads.toSorted((a, b) => b.pinned - a.pinned || board.latest(b).id - board.latest(a).id),
  };
  return board;
}

const line = (level, { author, time, text }, parent) => `${level} ${author} ${time} ${text} under ${parent?.author}`;
const sorted = (lines) => lines.sort((a, b) => (a < b ? -1 : 1));

/**
 * A made-up board, served on loopback as `software` would, and a crawl of it. Use it with `await using`.
 * `software.serve` returns a page, a JSON value, or `[status, either, headers]`.
 */
export async function standIn(software, settings = {}, pathOf = software.board) {
  const clock = testClock();
  const board = madeUpBoard(clock);
  board.open('版规', 0, true);
  const long = board.open('食堂涨价', 9);
  if (software.nests) {
    for (let i = 1; i <= 12; i++) board.comment(long, long.floors[1], `楼中楼${i}`);
    board.comment(long, long.floors[2], '同感');
  }
  for (const title of ['宿舍停水', '图书馆', '校车', '选课']) board.open(title, 1);

  const server = await webServer((request, response) => {
    board.views++;
    const url = new URL(request.url, 'http://stand-in');
    const asked = { path: url.pathname, query: Object.fromEntries(url.searchParams), headers: request.headers };
    const answer = url.pathname === '/robots.txt' ? '' : (site.instead?.(asked) ?? software.serve(board, asked, clock));
    const [status, body, headers] = Array.isArray(answer) ? answer : [answer ? 200 : 404, answer ?? ''];
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  const url = server.origin + pathOf(long);
  const loop = crawlLoop({ url, revisitsPerHour: 0, ...software.settings, ...settings }, clock);
  const site = {
    board,
    long,
    loop,
    server,
    /** May answer in the software's place. */
    instead: undefined,
    written: (threads = board.threads) =>
      sorted(
        threads.flatMap(({ floors }) =>
          floors.flatMap((floor, index) => [
            index === 0 ? line('post', floor) : line('reply', floor, floors[0]),
            ...floor.comments.map((comment) => line('comment', comment, floor)),
          ]),
        ),
      ),
    collected() {
      const messages = new Map(loop.messages().map((message) => [message.id, message]));
      return sorted(Array.from(messages.values(), (seen) => line(seen.level, seen, messages.get(seen.parent))));
    },
    async [Symbol.asyncDispose]() {
      await loop[Symbol.asyncDispose]();
      await server[Symbol.asyncDispose]();
    },
  };
  return site;
}
