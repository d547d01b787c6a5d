import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engines } from '../../../../streams/sources/crawl/engines/engines.ts';
import { crawlLoop } from '../../../rig/crawl-loop.ts';
import { webServer } from '../../../rig/web-server.ts';

// A made-up kind of site, which is JSON behind a front page, shows no times, and is not a forum.
const entryOf = (page, { id, text }) => ({
  post: { id, text: text ?? '' },
  url: page.link(`/item/${id}`),
  stamp: text ?? '',
  activeAt: null,
  whole: text !== undefined,
});
Object.assign(engines, {
  madeUp: {
    recognise: (page) => (page.text === 'made-up front page' ? page.link('/list/0') : null),
    list(page) {
      const { items, next } = JSON.parse(page.text);
      const entries = items.filter(({ deleted }) => !deleted).map((item) => entryOf(page, item));
      return { entries, next: page.link(next), empty: true };
    },
    thread(page, { post }) {
      return { floors: [{ message: { ...post, text: JSON.parse(page.text).text.trim() } }], next: null };
    },
  },
});

function madeUpSite(items) {
  return webServer(({ url }, response) => {
    const [, kind, id] = url.split('/');
    const from = Number(id) * 4;
    if (kind === 'list')
      response.end(
        JSON.stringify({
          items: items.slice(from, from + 4),
          next: from + 4 < items.length ? `/list/${Number(id) + 1}` : null,
        }),
      );
    else if (kind === 'item') response.end('{}');
    else response.end('made-up front page');
  });
}

test('entries that hold their whole message need no other fetch, and a list with no times is not walked twice', async () => {
  const items = Array.from({ length: 20 }, (_, i) => ({ id: `old${i}`, text: '旧闻' }));
  await using site = await madeUpSite(items);
  await using loop = crawlLoop({ url: site.origin });
  await loop.advance();
  assert.equal(loop.sightings.splice(0).filter(({ historic }) => historic).length, 20);
  site.takePaths();
  items.unshift(...Array.from({ length: 5 }, (_, i) => ({ id: `new${i}`, text: '新闻' })));
  await loop.advance({ minutes: 6 });
  assert.deepEqual(site.takePaths(), ['/list/0', '/list/1']);
  assert.deepEqual(
    loop.sightings.map(({ id, historic }) => !historic && id),
    ['new0', 'new1', 'new2', 'new3', 'new4'],
  );
});

test('a list page whose entries are all deleted does not end the walk', async () => {
  const items = Array.from({ length: 12 }, (_, i) => ({ id: `n${i}`, text: '旧闻', deleted: i < 8 }));
  await using site = await madeUpSite(items);
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.deepEqual(
    loop.sightings.map(({ id }) => id),
    ['n8', 'n9', 'n10', 'n11'],
  );
});

test('a page that an engine fails on marks the source as changed', async () => {
  await using site = await madeUpSite([{ id: 'a' }]);
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.equal(loop.health.state, 'changed');
  assert.match(loop.health.reason, /The madeUp engine could not read a page/);
});
