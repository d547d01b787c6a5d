import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { escaped } from '../../deploy/demo/markup.ts';

const THREADS_A_LIST = 20;
/** The saved thread has these, on three pages. */
export const FLOORS = 24;
/** Its posts' numbers are all below this. */
const NUMBERS_A_THREAD = 100;

export interface Forum extends AsyncDisposable {
  readonly url: string;
  /** How many different lists and threads' pages it has served. */
  readonly pages: () => number;
}

/** Serves the pages that a real Discuz! made, again and again, with new numbers and a text for each floor. */
export async function startForum(data: string, texts: readonly string[]): Promise<Forum> {
  const yesterday = Temporal.Now.plainDateISO().subtract({ days: 1 }).toString();
  const saved = (name: string): string =>
    readFileSync(join(data, 'pages', 'discuz', `${name}.html`), 'utf8')
      .replace(/(?<=title=")\d{4}-\d+-\d+/g, yesterday)
      // Its links must lead to this server, and not to the one that it was saved from.
      .replace(/http:\/\/127\.0\.0\.1:\d+/g, '');
  const [list, ...thread] = ['list1', 'thread-p1', 'thread-p2', 'thread-p3'].map(saved) as [string, ...string[]];
  const entries = /<tbody id="normalthread_.*?<\/tbody>\s*/gs;
  const [entry = ''] = list.match(entries) ?? [];
  const threads = texts.length / FLOORS;

  function listPage(page: number): string {
    let id = (page - 1) * THREADS_A_LIST;
    const next = page * THREADS_A_LIST < threads ? `page=${page + 1}" class="nxt"` : '"';
    const renumbered = (): string =>
      entry.replace(/(?<=thread_|tid=)\d+/g, `${id}`).replace(/(?<=class="xi2">)\d+/, `${FLOORS - 1}`);
    return list.replace(entries, () => (++id <= threads ? renumbered() : '')).replaceAll('page=2" class="nxt"', next);
  }

  function threadPage(id: number, page: number): string | undefined {
    let floor = (id - 1) * FLOORS + (page - 1) * 10;
    return thread[page - 1]
      ?.replace(/(?<=tid=)\d+/g, `${id}`)
      .replace(/(?<=post_|postmessage_|postnum|favatar|authorposton|comment_|pid=?)\d+/g, (number) =>
        String(id * NUMBERS_A_THREAD + Number(number)),
      )
      .replace(
        /(id="postmessage_\d+">).*?(?=<\/td><\/tr><\/table>)/gs,
        (_, tag) => tag + escaped(texts[floor++] ?? ''),
      );
  }

  const served = new Set<string>();
  const server = createServer(({ url = '' }, response) => {
    const query = new URLSearchParams(url.split('?')[1]);
    const [id, page] = [Number(query.get('tid')), Number(query.get('page') ?? 1)];
    const body = id ? threadPage(id, page) : query.has('fid') ? listPage(page) : undefined;
    if (body) served.add(`${id}/${page}`);
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/forum.php?mod=forumdisplay&fid=2`,
    pages: () => served.size,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
