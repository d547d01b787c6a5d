import { hash } from 'node:crypto';
import { commentRows, floorBox, frame, listBody, listRow, notice, paged, threadBody } from './discuz-markup.ts';
import { webServer } from './web-server.ts';

type Floor = { number: number; author: string; text: string; time: number; comments: Floor[]; banned?: boolean };
type Thread = { id: string; title: string; pinned: boolean; bump: number; floors: Floor[] };

/** A Discuz! board that a test changes at will. Use it with `await using`. */
export async function testForum({ now = Date.now, rewritten = false, tagged = false } = {}) {
  let numbers = 0;
  let bumps = 0;
  const threadPath = (id, page) =>
    rewritten ? `thread-${id}-${page}-1.html` : `forum.php?mod=viewthread&tid=${id}&page=${page}`;
  const listPath = (page) => (rewritten ? `forum-2-${page}.html` : `forum.php?mod=forumdisplay&fid=2&page=${page}`);
  const writing = (text, time) => ({ number: ++numbers, author: `网友${numbers}`, text, time, comments: [] });

  function render(path) {
    const dynamic = path
      .replace(/^\/thread-(\d+)-(\d+)-\d+\.html/, '/forum.php?mod=viewthread&tid=$1&page=$2')
      .replace(/^\/forum-2-(\d+)\.html/, '/forum.php?mod=forumdisplay&page=$1');
    const { mod, tid, pid, page = 1, inajax } = Object.fromEntries(new URLSearchParams(dynamic.split('?')[1]));
    if (mod === 'forumdisplay') {
      const order = forum.threads.toSorted(
        (a, b) => b.pinned - a.pinned || b.floors.at(-1).time - a.floors.at(-1).time || b.bump - a.bump,
      );
      const { items, pager } = paged(order, 20, +page, listPath);
      return frame(
        listBody(
          items.map((thread) => listRow(thread, threadPath(thread.id, 1))),
          pager,
        ),
      );
    }
    const thread = forum.threads.find(({ id }) => id === tid);
    if (!thread) return notice('抱歉，指定的主题不存在或已被删除或正在被审核');
    if (mod === 'viewthread') {
      const { items, pager } = paged(thread.floors, 10, +page, (next) => threadPath(tid, next));
      return frame(
        threadBody(
          thread,
          items.map((floor) => floorBox(thread, floor)),
          pager,
        ),
      );
    }
    if (!inajax) return notice('抱歉，点评功能尚未开启');
    const comments = thread.floors.find(({ number }) => number === +pid)?.comments ?? [];
    const { items, pager } = paged(
      comments,
      5,
      +page,
      (next) => `forum.php?mod=misc&action=commentmore&tid=${tid}&pid=${pid}&page=${next}`,
    );
    return `<?xml version="1.0" encoding="utf-8"?>\n<root><![CDATA[${commentRows(items)}${pager}]]></root>`;
  }

  const server = await webServer((request, response) => {
    if (forum.interfere?.(request, response, render)) return;
    if (request.url === '/robots.txt') return response.end(forum.robots);
    const body = render(request.url);
    const etag = `"${hash('sha1', body)}"`;
    if (tagged && request.headers['if-none-match'] === etag) return response.writeHead(304).end();
    response.writeHead(200, { 'content-type': 'text/html', ...(tagged && { etag }) }).end(body);
  });

  const forum = {
    ...server,
    url: `${server.origin}/${listPath(1)}`,
    robots: '',
    threads: [] as Thread[],
    /** Sees each request first, and returns something truthy if it has dealt with it. */
    interfere: undefined,
    post(text, { replies = 0, pinned = false, time = now() } = {}) {
      const thread = {
        id: String(numbers + 1),
        title: `关于${text}`,
        pinned,
        bump: ++bumps,
        floors: [writing(text, time)],
      };
      forum.threads.push(thread);
      for (let i = 1; i <= replies; i++) forum.reply(thread, `${text}的第${i}条回复`, time);
      return thread;
    },
    reply(thread, text, time = now()) {
      thread.bump = ++bumps;
      thread.floors.push(writing(text, time));
      return thread.floors.at(-1);
    },
    /** Discuz! shows the newest comment first. */
    comment: (floor, text) => void floor.comments.unshift(writing(text, now())),
    remove(thread, floor) {
      if (floor) thread.floors = thread.floors.filter((other) => other !== floor);
      else forum.threads = forum.threads.filter((other) => other !== thread);
    },
    /** Everything that it shows, in the form of `crawlLoop().collected()`. */
    contents() {
      const lines = forum.threads.flatMap(({ id, floors }) =>
        floors.flatMap(({ number, author, text, comments, banned }, index) => {
          if (banned) return [];
          const own = index === 0 ? `post null null ${author} ${text}` : `reply ${id} ${id} ${author} ${text}`;
          const parent = index === 0 ? id : `p${number}`;
          return [own, ...comments.map((comment) => `comment ${id} ${parent} ${comment.author} ${comment.text}`)];
        }),
      );
      return lines.sort((a, b) => (a < b ? -1 : 1));
    },
  };
  return forum;
}
