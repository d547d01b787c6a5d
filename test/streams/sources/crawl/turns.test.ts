import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openLog } from '../../../../streams/log/open-log.ts';
import { resourcesOf } from '../../../../streams/resources.ts';
import { settingsFrom } from '../../../../streams/settings/load-settings.ts';
import { sourceOf } from '../../../rig/crawl-loop.ts';
import { newFolder } from '../../../rig/folder.ts';
import { freshPrefix, testServer } from '../../../rig/servers.ts';
import { webServer } from '../../../rig/web-server.ts';

const kafka = await testServer('kafka');
const DELAY = 200;
const WORKERS = 3;
const FEEDS_EACH = 4;

test("workers that meet on one host share its robots.txt's rate", { skip: kafka.skip }, async () => {
  await using stack = new AsyncDisposableStack();
  const feed = '<rss version="2.0"><channel><item><guid>1</guid><title>食堂涨价</title></item></channel></rss>';
  const site = stack.use(
    await webServer(({ url }, response) =>
      response.end(url === '/robots.txt' ? `User-agent: *\nCrawl-delay: ${DELAY / 1000}` : feed),
    ),
  );
  const sources = Array.from({ length: WORKERS * FEEDS_EACH }, (_, n) =>
    sourceOf({ name: `feed-${n}`, url: `${site.origin}/${n}.xml` }),
  );

  const prefix = freshPrefix();
  const crawlers = [];
  while (crawlers.length < WORKERS) {
    const settings = settingsFrom({ data: newFolder(), log: kafka.url, prefix, partitions: 1, archive: 'off' });
    const log = stack.adopt(await openLog(settings), (it) => it.close());
    const resources = stack.adopt(
      resourcesOf(settings, log, () => ({ sources })),
      (it) => it.close(),
    );
    crawlers.push(await resources.crawler());
  }

  const earliest = performance.now() + (sources.length - 1) * DELAY;
  for (const [n, { name, url }] of sources.entries()) {
    crawlers[n % WORKERS].enqueue([{ kind: 'board', source: name, url, ticket: 't', cursor: null, watchedSince: 0 }]);
  }
  await Promise.all(crawlers.map((crawler) => crawler.idle()));

  const asked = site.requests.filter(({ path }) => path.endsWith('.xml'));
  assert.equal(asked.length, sources.length);
  // A lower bound, which no load on the machine can break.
  assert.ok(asked.at(-1).at >= earliest, `the last request came ${Math.round(earliest - asked.at(-1).at)} ms early`);
});
