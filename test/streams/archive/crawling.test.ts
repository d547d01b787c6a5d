import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { planCrawls } from '../../../processors/crawl/plan-crawls.ts';
import { openOriginals } from '../../../streams/archive/originals.ts';
import { settingsFrom } from '../../../streams/settings/load-settings.ts';
import { openCrawler } from '../../../streams/sources/crawl/crawler.ts';
import { originOf, tracing } from '../../../streams/sources/crawl/spiders/origins.ts';
import { openStores } from '../../../streams/stores/stores.ts';
import { captures } from '../../../topics/captures.ts';
import { crawlRequests } from '../../../topics/crawl-requests.ts';
import { health } from '../../../topics/health.ts';
import { aPage, aSource, overTheWire } from '../../rig/archive.ts';
import { testClock } from '../../rig/crawl-loop.ts';
import { newFolder } from '../../rig/folder.ts';
import { discourse } from '../../rig/forums/discourse.ts';
import { homeMade } from '../../rig/forums/home-made.ts';
import { phpbb } from '../../rig/forums/phpbb.ts';
import { ptt } from '../../rig/forums/ptt.ts';
import { standIn } from '../../rig/forums/stand-in.ts';
import { tieba } from '../../rig/forums/tieba.ts';
import { weibo } from '../../rig/forums/weibo.ts';
import { MemoryContext } from '../../rig/memory-context.ts';
import { testForum } from '../../rig/test-forum.ts';
import { webServer } from '../../rig/web-server.ts';

/** A source under the real planner, crawler and archive. */
async function archivedSource(t, { archive = {}, data = newFolder(), clock = testClock(), ...source }) {
  const context = new MemoryContext();
  context.setControl([aSource(source)]);
  const settings = { ...settingsFrom({ data, archive }), monitoring: true };
  const stores = await openStores(settings);
  const originals = openOriginals(settings, stores);

  function deliver() {
    for (const { topic, value } of context.outputs.splice(0)) {
      if (topic === crawlRequests) crawler.enqueue([value]);
      if (topic === health) rig.health = value;
    }
  }
  async function append(outputs) {
    const index = outputs.filter(({ topic }) => topic === captures).map(overTheWire);
    await stores.captures.save(index);
    rig.captures.push(...index);
    for (const { value } of outputs.filter(({ topic }) => topic !== captures)) {
      if (value.kind === 'message') rig.texts.set(value.id, value.text);
      else planCrawls(context).report(value);
    }
    deliver();
  }
  const crawler = openCrawler({ settings, control: () => context.control(), now: clock.now, append });
  t.after(async () => {
    await crawler.close();
    await stores.close();
  });

  const rig = {
    captures: [],
    texts: new Map(),
    poll: async (times = 1) => {
      for (let count = 0; count < times; count++) {
        planCrawls(context).tick(clock.pass({ minutes: 6 }));
        deliver();
        await crawler.idle();
      }
    },
    /** A message's originals, newest first. */
    pagesOf: async (id) => {
      const holdings = await stores.captures.of([{ source: 'forum', id }]);
      return Promise.all(holdings.map(async ({ capture }) => (await originals.show(capture)).html));
    },
  };
  return rig;
}

/** The forum's pages differ with every request. */
async function archivedForum(t, settings = {}) {
  const clock = testClock();
  const forum = await testForum({ now: clock.now });
  forum.interfere = ({ url }, response, render) =>
    url !== '/robots.txt' && response.end(`${render(url)}<i>${crypto.randomUUID()}</i>`);
  const rig = await archivedSource(t, { url: forum.url, clock, ...settings });
  t.after(() => forum[Symbol.asyncDispose]());
  return Object.assign(rig, { forum });
}

for (const [name, software] of Object.entries({ tieba, discourse, phpbb, ptt, selectors: homeMade, weibo })) {
  test(`${name}: every message can be read in its original`, async (t) => {
    await using site = await standIn(software);
    const url = site.server.origin + software.board();
    const { poll, texts, pagesOf } = await archivedSource(t, { url, ...software.settings });
    await poll();
    assert.equal(texts.size, site.written().length);
    for (const [id, text] of texts) assert.ok((await pagesOf(id))[0]?.includes(text), text);
  });
}

test("a feed's item and an article can be read in their originals", async (t) => {
  const text = '学校后勤处今天通报，食堂将从下月起调整价格，并公开成本。'.repeat(12);
  const bodies = {
    '/feed': `<rss><channel><item><guid>1</guid><title>通报</title><description>${text}</description></item></channel></rss>`,
    '/news/1.html': `<html><title>通报</title><body><article><h1>通报</h1><p>${text}</p></article></body></html>`,
  };
  await using server = await webServer(({ url }, response) => response.end(bodies[url]));
  for (const path of Object.keys(bodies)) {
    const { poll, texts, pagesOf } = await archivedSource(t, { url: server.origin + path });
    await poll();
    const [id] = texts.keys();
    assert.ok((await pagesOf(id))[0].includes(text), path);
  }
});

test('each message has a page that holds it, through revisits, an edit and a deletion', async (t) => {
  const { forum, poll, captures, texts, pagesOf } = await archivedForum(t);
  const thread = forum.post('食堂涨价', { replies: 14 });
  for (let count = 1; count <= 8; count++) forum.comment(thread.floors[1], `点评${count}号`);
  await poll();
  assert.deepEqual([texts.size, captures.length], [23, 3]);

  forum.takePaths();
  await poll(4);
  assert.ok(forum.takePaths().some((path) => path.includes('viewthread')));
  assert.equal(captures.length, 3);

  thread.floors[0].text = '已经解决了';
  forum.remove(thread, thread.floors[2]);
  forum.reply(thread, '后来的回复');
  await poll(4);
  assert.equal(captures.length, 5);
  for (const [id, text] of texts) assert.ok((await pagesOf(id))[0].includes(text), text);
  const [edited, original] = await pagesOf(thread.id);
  assert.deepEqual([edited.includes('已经解决了'), original.includes('已经解决了')], [true, false]);
});

test('a message is traced to the page that it was read from, and to none if it was only carried along', () => {
  const listed = { id: '1', text: '食堂涨价了' };
  const engine = tracing({
    thread: () => ({ floors: [{ message: { ...listed } }, { message: { id: '2', text: '' } }] }),
  });
  const [withPost, without] = [aPage('{"text":"\\u98df\\u5802涨价了"}'), aPage('{"comments":[]}')];
  const [[shown], [carried, reply]] = [withPost, without].map((page) => engine.thread(page).floors);

  assert.equal(originOf(shown.message, listed), withPost);
  assert.equal(originOf(carried.message, listed), undefined);
  assert.equal(originOf({ ...reply.message, parent: '1' }, listed), without);
  assert.equal(originOf(JSON.parse(JSON.stringify(shown.message)), listed), undefined);
});

test('an archive that cannot write stops no collection, and shows in the health of the source', async (t) => {
  const data = newFolder();
  writeFileSync(join(data, 'spool'), 'a file where the folder should be');
  const rig = await archivedForum(t, { data });
  rig.forum.post('食堂涨价', { replies: 2 });
  await rig.poll();
  assert.deepEqual([rig.texts.size, rig.captures.length, rig.health.state], [3, 0, 'healthy']);
  assert.match(rig.health.reason, /^Pages are not being archived/);
});

test("images are fetched once, without the operator's cookie, and never from a private host", async (t) => {
  await using neighbour = await webServer((_, response) => response.end('GIF89a-private'));
  const { forum, poll, pagesOf } = await archivedForum(t, { archive: { images: true }, cookie: 'auth=operator' });
  const images = `<img src="/none.gif" file="/photo"><img src="/login"><img src="${neighbour.origin}/a.gif">`;
  const bodies = { '/photo': 'GIF89a-photo', '/login': '<script>', '/robots.txt': '' };
  forum.interfere = ({ url }, response, render) => response.end(bodies[url] ?? render(url) + images);
  const first = forum.post('有图');
  await poll();
  const second = forum.post('也有图');
  await poll();

  for (const { id } of [first, second]) {
    const [page] = await pagesOf(id);
    assert.deepEqual(page.match(/(?<=src=")[^"]*/g), [`data:image/gif;base64,${btoa('GIF89a-photo')}`]);
  }
  const asked = forum.requests.filter(({ path }) => !/forum\.php|robots/.test(path));
  assert.deepEqual(
    asked.map(({ path, headers }) => [path, headers.cookie]),
    [
      ['/photo', undefined],
      ['/login', undefined],
    ],
  );
  assert.deepEqual(neighbour.requests, []);
});
