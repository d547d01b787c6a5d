import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { discourse } from '../../../../rig/forums/discourse.ts';
import { homeMade } from '../../../../rig/forums/home-made.ts';
import { phpbb } from '../../../../rig/forums/phpbb.ts';
import { ptt } from '../../../../rig/forums/ptt.ts';
import { standIn } from '../../../../rig/forums/stand-in.ts';
import { tieba } from '../../../../rig/forums/tieba.ts';
import { weibo } from '../../../../rig/forums/weibo.ts';

const nextPoll = { minutes: 6 };

for (const [name, software] of Object.entries({ tieba, discourse, phpbb, ptt, selectors: homeMade, weibo })) {
  describe(name, () => {
    test('a board is collected whole, costs one request unchanged, and two for a new reply', async () => {
      await using site = await standIn(software);
      const { board, long, loop, server } = site;
      // Lists that are not ordered by activity show a reply only while its thread is on their first page.
      const busy = name === 'ptt' ? board.threads.at(-1) : long;
      await loop.advance();
      assert.deepEqual(site.collected(), site.written());
      assert.deepEqual([loop.health.state, loop.health.reason], ['healthy', null]);

      // By now view counts, session ids and the spelling of dates have all changed.
      server.takePaths();
      await loop.advance({ hours: 20 });
      assert.equal(server.takePaths().length, 1);

      board.reply(busy, '新的回复');
      await loop.advance(nextPoll);
      assert.deepEqual(site.collected(), site.written());
      assert.equal(server.takePaths().length, 2);
    });

    test('the address of one thread gives that thread, and follows it', async () => {
      await using site = await standIn(software, {}, software.thread);
      await site.loop.advance();
      assert.deepEqual(site.collected(), site.written([site.long]));
      for (const text of ['一', '二', '三']) site.board.reply(site.long, text);
      await site.loop.advance(nextPoll);
      assert.deepEqual(site.collected(), site.written([site.long]));
      assert.equal(site.loop.health.state, 'healthy');
    });

    test('revisits find an edit, a deleted reply and a deleted thread, and other ids stay', async () => {
      await using site = await standIn(software, { revisitsPerHour: 10_000 });
      const { board, long, loop } = site;
      await loop.advance();
      const ids = new Set(loop.messages().map(({ id }) => id));
      long.floors[0].text = '改过的正文';
      long.floors.splice(3, 1);
      board.threads.splice(2, 1);
      for (let i = 0; i < 3; i++) await loop.advance({ minutes: 40 });
      assert.deepEqual(site.collected(), site.written());
      assert.equal(loop.removed.size, 3);
      assert.ok(loop.messages().every(({ id }) => ids.has(id)));
      assert.equal(loop.health.state, 'healthy');
    });
  });
}
