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
      return { entries: items.map((item) => entryOf(page, item)), next: page.link(next) };
    },
    thread(page, { post }) {
      const { text, links } = JSON.parse(page.text);
      return { floors: [{ message: { ...post, text } }], next: null, found: links.map((id) => entryOf(page, { id })) };
    },
  },
});

function madeUpSite(items, links = {}) {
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
    else if (kind === 'item') response.end(JSON.stringify({ text: `全文${id}`, links: links[id] }));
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

test('pages that lead to one another are each read once', async () => {
  await using site = await madeUpSite([{ id: 'a' }], { a: ['b', 'c'], b: ['a', 'c'], c: ['b'] });
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.deepEqual(
    loop.sightings.map(({ text }) => text).sort((a, b) => a.localeCompare(b)),
    ['全文a', '全文b', '全文c'],
  );
});

test('a page that an engine fails on marks the source as changed', async () => {
  await using site = await madeUpSite([{ id: 'a' }], {});
  await using loop = crawlLoop({ url: site.origin });
  await loop.once();
  assert.equal(loop.health.state, 'changed');
  assert.match(loop.health.reason, /The madeUp engine could not read a page/);
});
