import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sourceSettings } from '../../../../../streams/settings/source-settings.ts';
import { homeMade } from '../../../../rig/forums/home-made.ts';
import { standIn } from '../../../../rig/forums/stand-in.ts';

const { selectors } = homeMade.settings;

test('a bad selector is refused with its key', () => {
  for (const author of ['a[href', 'a:nonsense', 'div >', '', '<b>', null]) {
    const { error } = sourceSettings.safeParse({ url: 'https://bbs.example', selectors: { ...selectors, author } });
    assert.deepEqual(
      error?.issues.map(({ path }) => path),
      [['selectors', 'author']],
      String(author),
    );
    assert.match(error.issues[0].message, /must be a CSS selector/);
  }
});

test('three selectors are enough for every post and reply', async () => {
  await using site = await standIn(homeMade, { selectors: { thread: 'td a', floor: '.floor', text: '.words' } });
  await site.loop.advance();
  assert.deepEqual(
    new Set(site.loop.messages().map(({ text }) => text)),
    new Set(site.board.threads.flatMap(({ floors }) => floors.map(({ text }) => `引文${text}`))),
  );
});

const states = { thread: 'changed', replies: 'changed', floor: 'changed', text: 'changed', author: 'healthy' };
for (const [key, state] of Object.entries(states)) {
  test(`the health names selectors.${key} when it matches nothing`, async () => {
    await using site = await standIn(homeMade, { selectors: { ...selectors, [key]: '.absent' } });
    await site.loop.advance();
    assert.equal(site.loop.health.state, state);
    assert.ok(site.loop.health.reason.startsWith(`selectors.${key} (.absent) matches nothing on `));
  });
}

test('an opening post that is repeated on every page is one message', async () => {
  const post = '<article><p>正文</p></article>';
  const pages = [`${post}<div><p>一</p></div><a rel="next" href="?page=1"></a>`, `${post}<div><p>二</p></div>`];
  const software = { board: () => '/t', serve: (_, { query }) => pages[query.page ?? 0] };
  await using site = await standIn(software, { selectors: { post: 'article', floor: 'div', text: 'p' } });
  await site.loop.advance();
  assert.deepEqual(
    site.loop.messages().map(({ level, text }) => `${level} ${text}`),
    ['post 正文', 'reply 一', 'reply 二'],
  );
});
