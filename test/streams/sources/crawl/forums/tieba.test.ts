import assert from 'node:assert/strict';
import { test } from 'node:test';
import { standIn } from '../../../../rig/forums/stand-in.ts';
import { tieba } from '../../../../rig/forums/tieba.ts';

const commentPaths = (server) => server.takePaths().filter((path) => /comment/i.test(path));

test("one request has a page's first comments, and a new comment costs only its own floor", async () => {
  await using site = await standIn(tieba);
  const { board, long, loop, server } = site;
  await loop.advance();
  assert.deepEqual(commentPaths(server), [
    `/p/totalComment?tid=${long.id}&fid=7&pn=1&see_lz=0`,
    `/p/comment?tid=${long.id}&pid=${long.floors[1].id}&fid=7&pn=2`,
  ]);
  const last = long.floors.at(-1);
  board.comment(long, last, '新的楼中楼');
  await loop.advance({ minutes: 6 });
  assert.deepEqual(commentPaths(server), [`/p/comment?tid=${long.id}&pid=${last.id}&fid=7&pn=1`]);
  assert.deepEqual(site.collected(), site.written());
});

test("a board's name in GBK keeps its bytes", async () => {
  await using site = await standIn(tieba, {}, () => '/f?kw=%CA%BE%C0%FD&pn=3');
  await site.loop.advance();
  assert.ok(site.server.takePaths().includes('/f?kw=%CA%BE%C0%FD'));
});

for (const status of [200, 403]) {
  test(`the security check with status ${status} blocks the source, and marks nothing done`, async () => {
    await using site = await standIn(tieba);
    site.instead = ({ path }) => (path === '/p/totalComment' ? [status, '<title>百度安全验证</title>'] : undefined);
    await site.loop.advance();
    assert.equal(site.loop.health.state, 'blocked');
    assert.match(site.loop.health.reason, /security check.*"cookie"/);
    site.instead = undefined;
    await site.loop.advance({ minutes: 31 });
    assert.deepEqual(site.collected(), site.written());
  });
}
