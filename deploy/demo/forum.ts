import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { alarms } from './background.ts';
import { Board, type Words } from './board.ts';
import { Crowd } from './crowd.ts';
import { BOARD, frame } from './markup.ts';
import { commentsFragment, floorPath, listPage, noticePage, threadPage } from './pages.ts';

export interface DemoForum {
  /** The board's first list page. */
  url: string;
  /** The latest paths served, each with its query, oldest first. */
  requests: string[];
  /** Returns the thread's id. */
  post(post: Words & { title: string }): number;
  /** Returns the reply's id. */
  reply(threadId: number, reply: Words): number;
  comment(replyId: number, comment: Words): void;
  /** In the order of the list pages, so the pinned notice is first. */
  threads(): { id: number; title: string }[];
  close(): Promise<void>;
}

/** Rules that the live forum sets off after ten seconds, and every half minute from then on. */
export const demoRules = alarms.map(({ name, query }) => ({ name, query }));

const REMEMBERED_REQUESTS = 1000;
const ROBOTS =
  'User-agent: *\nDisallow: /home.php\nDisallow: /forum.php?mod=redirect*\nDisallow: /forum.php?mod=post*\n';

interface Answer {
  status?: number;
  type?: string;
  location?: string;
  body?: string;
}

/** Serves a made-up Discuz! board on loopback. While `live`, its made-up people keep writing. */
export async function startDemoForum({ port = 0, seed = 1, live = true } = {}): Promise<DemoForum> {
  const board = new Board();
  const crowd = new Crowd(board, seed, Date.now());
  const requests: string[] = [];
  const server = createServer(({ url = '/' }, response) => {
    if (requests.push(url) > REMEMBERED_REQUESTS) requests.shift();
    const { status = 200, type = 'text/html', location, body } = answer(board, url);
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, ...(location && { location }) }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  let timer: NodeJS.Timeout | undefined;
  const speakIn = (delay: number) => {
    timer = setTimeout(() => speakIn(crowd.speak(Date.now())), delay);
  };
  if (live) speakIn(1000);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${BOARD.path}`,
    requests,
    post: (post) => board.post(post, Date.now()).id,
    reply: (threadId, reply) => board.reply(threadId, reply, Date.now()).id,
    comment: (replyId, comment) => board.comment(replyId, comment, Date.now()),
    threads: () => board.list().map(({ id, title }) => ({ id, title })),
    async close() {
      clearTimeout(timer);
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function answer(board: Board, target: string): Answer {
  const [path, search] = target.split('?');
  if (path === '/robots.txt') return { type: 'text/plain', body: ROBOTS };
  if (path !== '/' && path !== '/forum.php') return { status: 404, body: noticePage('演示论坛没有这个页面') };

  const query = new URLSearchParams(search);
  const number = (name: string) => Number.parseInt(query.get(name) ?? '', 10) || 0;
  const mod = query.get('mod');
  if (mod === null) return { status: 302, location: `/${BOARD.path}` };
  if (mod === 'forumdisplay') return { body: listPage(board.list(), number('page')) };

  const thread = board.thread(number('tid') || number('ptid'));
  const floor = board.floor(number('pid'));
  if (thread && mod === 'viewthread') return { body: threadPage(thread, number('page')) };
  if (thread && mod === 'redirect') return { status: 302, location: `/${floorPath(thread, number('pid'))}` };
  if (thread && floor && query.get('action') === 'commentmore') {
    const fragment = commentsFragment(thread.id, floor, number('page'));
    if (!query.has('inajax')) return { body: frame('点评', 'misc', fragment) };
    return { type: 'text/xml', body: `<?xml version="1.0" encoding="utf-8"?>\n<root><![CDATA[${fragment}]]></root>` };
  }
  // Discuz! says this with status 200.
  return { body: noticePage('抱歉，指定的主题不存在或已被删除或正在被审核') };
}
