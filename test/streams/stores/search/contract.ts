import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { readRows } from '../../../../bench/quality/data.ts';
import { compileQueries } from '../../../../processors/query/matcher.ts';
import { parseQuery } from '../../../../processors/query/parse.ts';
import { searchLimits } from '../../../../streams/stores/search/budget.ts';
import { readThread } from '../../../../streams/stores/search/thread-reader.ts';
import { monitorOfAll } from '../../../../topics/control.ts';
import { messagesOf, messageWith, plainTerm, queryTrees, textAmong, typed } from '../../../rig/query-samples.ts';
import { campus } from '../../../rig/real-data.ts';

const numbered = (messages) => messages.map((fields, at) => messageWith({ ...fields, id: `${at}`, time: 1000 * at }));
export const saying = (...texts) => numbered(texts.map((text) => ({ text })));
export const find = (index, query, limit = 10_000, offset = 0) => index.find({ query, limit, offset });
const ids = async (...request) => (await find(...request)).items.map(({ id }) => id).join(' ');

async function assertAgrees(index, messages, query, options = {}) {
  const match = compileQueries([parseQuery(query, options)]);
  const items = messages
    .toReversed()
    .flatMap((message) => match(message).map(({ titleSpans, textSpans }) => ({ ...message, titleSpans, textSpans })));
  assert.deepEqual(
    await index.find({ query, limit: 10_000, offset: 0, ...options }),
    { total: items.length, items },
    query,
  );
  return items.length;
}

/** What every back end must do. `open` gives an empty index, whose saves can be found as soon as they resolve. */
export function searchContract(open, { runs }) {
  async function indexOf(t, messages, limits = {}) {
    const index = await open({ ...searchLimits, ...limits });
    t.after(() => index.close());
    await index.save(messages);
    return index;
  }

  test('words of one and two characters are found, in BAD messages too, with their spans', async (t) => {
    const bad = messageWith({ id: 'ad', title: '食 堂', text: '漲價', verdict: 'BAD' });
    const index = await indexOf(t, [...saying('食堂涨价', '粮食'), bad]);
    assert.equal(await ids(index, '食'), 'ad 1 0');
    assert.deepEqual(await find(index, '食堂 涨价', 1), {
      total: 2,
      items: [{ ...bad, titleSpans: [{ start: 0, end: 3 }], textSpans: [{ start: 0, end: 2 }] }],
    });
  });

  test('a forgotten message leaves the results and counts and may return, unless it is newer or erased', async (t) => {
    const all = saying(...Array(1600).fill('食堂')).map((message, at) => ({
      ...message,
      version: 5,
      board: at < 1598 ? 'old' : 'new',
    }));
    const index = await indexOf(t, all);
    const counted = async () => (await index.count([{ query: '', by: [], edges: [], sample: 0 }]))[0].tallies[0].count;
    assert.equal(await counted(), 1600);
    await index.erase([all[0]]);
    await index.forget([...all.slice(0, 1598), { ...all[1598], version: 4 }, { ...all[0], id: 'absent' }]);
    await index.save([{ ...all[0], version: 6 }]);
    assert.deepEqual(
      [await ids(index, '食堂'), await counted(), (await index.choices()).board],
      ['1599 1598', 2, ['new']],
    );
    await index.save(all.slice(0, 900).map((message) => ({ ...message, version: 6 })));
    assert.deepEqual([(await find(index, '食堂', 1)).total, await counted()], [901, 901]);
  });

  test('pages run newest first, whatever order messages came in and however they were found', async (t) => {
    const messages = saying('vpn', 'v p n', 'vpn', 'vp.n', 'vpn', 'other');
    const index = await indexOf(t, [messages[4], messages[0], messages[3]]);
    await index.save([messages[5], messages[2], messages[1], messageWith({ id: 'old', time: -5, text: 'vpn' })]);
    assert.deepEqual(await Promise.all([0, 2, 4, 6].map((at) => ids(index, 'vpn', 2, at))), [
      '4 3',
      '2 1',
      '0 old',
      '',
    ]);
    assert.equal(await ids(index, ' '), '5 4 3 2 1 0 old');
    assert.deepEqual(await find(index, 'vpn', 0), { total: 6, items: [] });
  });

  test('the highest version wins, and a replay changes nothing', async (t) => {
    const [first, edited, liked, moved] = [
      { version: 1, text: '食堂涨价' },
      { version: 2, text: '宿舍停水' },
      { version: 3, text: '宿舍停水', likes: 9 },
      { version: 4, text: '宿舍停水', likes: 9, verdict: 'BAD', time: 5 },
    ].map(messageWith);
    const index = await indexOf(t, [first]);
    for (const batch of [[edited, first], [liked], [first], [edited], [liked]]) await index.save(batch);
    assert.equal(await ids(index, '食堂'), '');
    assert.equal((await find(index, '宿舍')).items[0].likes, 9);
    await index.save([moved, messageWith({ source: 'weibo' })]);
    assert.equal((await find(index, '宿舍 verdict:bad')).total, 1);
    assert.equal((await find(index, '')).total, 2);
  });

  test('search returns exactly what a rule with the same query matches', async (t) => {
    const marks = [...Array.from(' 。，.,+#-😀\u200b'), '. ', '\n\n'];
    const messages = numbered(await fc.sample(messagesOf(textAmong(marks)), { seed: 5, numRuns: 300 }));
    const index = await indexOf(t, numbered(await fc.sample(messagesOf(textAmong(marks)), { seed: 6, numRuns: 300 })));
    for (const message of messages) message.version = 2;
    await index.save(messages);
    const phrase = fc.string({
      unit: fc.constantFrom(...Array.from('涨价ab12涨价ab12 。，.+#-😀')),
      minLength: 1,
      maxLength: 4,
    });
    const term = fc.oneof(
      plainTerm,
      phrase.filter((text) => text.trim()).map((text) => `"${text}"`),
    );
    const trees = queryTrees(term, fc.constantFrom('/涨.?价/', '/a\\d/', '/(涨|食)价+/', '/^$/'));
    const property = fc.asyncProperty(fc.oneof(term, trees), async (tree) => {
      await assertAgrees(index, messages, typed(tree));
    });
    await fc.assert(property, { seed: 5, numRuns: runs });
  });

  test('search by sound returns exactly what such a rule matches', async (t) => {
    const unit = fc.constantFrom(
      ...'涨 張 长 zhang zh ang 价 嫁 jia 绿 律 路 lv lu 著 着 zhu 猪 a 1 + 。 ， -'.split(' '),
      ' ',
    );
    const texts = await fc.sample(fc.string({ unit, maxLength: 25, size: 'max' }), { seed: 5, numRuns: 500 });
    const messages = saying(...texts, 'lv lu lü 律 lvlu', 'zhangjiazhangjia zhangjia');
    const index = await indexOf(t, messages);
    const letters = fc.constantFrom(...Array.from('涨价绿著涨价绿著a1+，'));
    const term = fc.string({ unit: letters, minLength: 2, maxLength: 3 }).map((text) => `"${text}"`);
    const property = fc.asyncProperty(fc.oneof(term, queryTrees(term)), async (tree) => {
      await assertAgrees(index, messages, typed(tree), { sounds: true });
    });
    await fc.assert(property, { seed: 5, numRuns: runs / 3 });
    const wide = Array.from({ length: 1000 }, (_, at) => `意思${at}`).join(' OR ');
    for (const query of ['绿'.repeat(6), '涨价'.repeat(3), `${wide} OR 涨价`])
      assert.ok(await assertAgrees(index, messages, query, { sounds: true }), query);
  });

  test('in real posts, search agrees with rules', { skip: campus.skip }, async (t) => {
    const messages = saying(...readRows(campus.file).map(({ text }) => text));
    const index = await indexOf(t, messages);
    for (const query of ['学生 NOT 老师', '985', 'http', '大学 NEAR/5 学生', '/\\d+年/', '#', '事件 OR 权利'])
      for (const sounds of [false, true]) assert.ok(await assertAgrees(index, messages, query, { sounds }), query);
  });

  test('a search from a time leaves out what is older, and does not count it against the limits', async (t) => {
    const index = await indexOf(t, saying('vpn', 'v p n', 'vpn', 'v p n', 'vpn'), { reads: 3 });
    const from = async (since, query) => {
      const { total, items } = await index.find({ query, since, limit: 10, offset: 0 });
      return [total, items.map(({ id }) => id).join(' ')];
    };
    assert.deepEqual(await from(2000, 'vpn'), [3, '4 3 2']);
    assert.deepEqual(await from(2001, ''), [2, '4 3']);
    assert.deepEqual(await from(2000, '/v.*n/'), [3, '4 3 2']);
    assert.deepEqual(await from(1e18, 'vpn'), [0, '']);
    await assert.rejects(from(null, '/v.*n/'), { code: 'search_too_broad' });
  });

  test('odd names, long words and the largest queries mean the same to the index', async (t) => {
    const spelled = Array.from({ length: 12_000 }, (_, at) => Array.from(String(at * 7919)).join(' ')).join(' ');
    const messages = numbered([
      { source: 'a" OR "b', board: 'a b', text: 'internationalisation s' },
      { source: 'a', board: 'a-b', text: `internationalisa tions ${'x'.repeat(40_000)}` },
      { text: `${spelled} v p n` },
    ]);
    const index = await indexOf(t, messages);
    const deep = `${'x OR NOT y NOT ('.repeat(16)}"vpn 1" OR NOT vpn${')'.repeat(16)}`;
    const wide = Array.from({ length: 2000 }, (_, at) => `w${at}`).join(' OR ');
    for (const query of ['source:"a\\" OR \\"b"', 'board:a-b', 'internationalisations', 'vpn', deep, `${wide} OR vpn`])
      assert.ok(await assertAgrees(index, messages, query), query);
  });

  test('a search that would cost too much is refused, and the next one works', async (t) => {
    const messages = saying(...Array.from({ length: 200 }, (_, at) => `的${at}`), '食堂7');
    const refusal = (message) => ({ name: 'Mistake', code: 'search_too_broad', message });
    const index = await indexOf(t, messages, { reads: 100 });
    await assert.rejects(find(index, '/\\d/'), refusal(/more than 100 messages.*Narrow/));
    await assert.rejects(find(index, '(的'), { code: 'bad_query' });
    assert.equal(await ids(index, '食堂 /\\d/'), '200');
    assert.equal(await ids(index, '/食堂\\d/'), '200');
    assert.equal((await find(index, '的')).total, 200);
    await assert.rejects(find(await indexOf(t, messages, { milliseconds: -1 }), '的', 0), refusal(/takes more than/));
  });

  test('filters keep what the same fields of a rule would, and mark nothing', async (t) => {
    const index = await indexOf(
      t,
      numbered(
        [
          { source: 'BBS', board: '校園\u2003生活', category: '教育/高校', text: '食堂 v p n' },
          {
            source: 'BBS',
            board: '二手',
            level: 'reply',
            sentiment: 'positive',
            category: '教育',
            text: '食堂',
            subjects: ['后勤'],
          },
          { source: 'weibo', board: '校園', verdict: 'BAD', text: '宿舍 vpn' },
          { source: 'weibo', text: '食堂 vpn', subjects: ['后勤'] },
        ].map((fields) => ({ level: 'post', sentiment: 'neutral', board: null, category: null, ...fields })),
      ),
    );
    const scope = (fields) => ({ scope: { ...monitorOfAll, name: '后勤', ...fields } });
    for (const [criteria, expected] of [
      [{ source: 'bbs' }, '1 0'],
      [{ board: '校园\u2003生活' }, '0'],
      [{ board: '校园' }, '2'],
      [{ category: '教育' }, '1 0'],
      [{ category: '教育/高校' }, '0'],
      [{ level: 'reply', sentiment: 'positive' }, '1'],
      [{ verdict: 'BAD' }, '2'],
      [{ query: 'vpn', source: 'BBS' }, '0'],
      [{ query: 'NOT 食堂', source: 'weibo' }, '2'],
      [{ query: '宿舍 OR 食堂', source: 'BBS', level: 'post' }, '0'],
      [{ since: 1000, until: 3000 }, '2 1'],
      [{ query: 'vpn', until: 2000 }, '0'],
      [{ source: 'none' }, ''],
      [scope({}), '3 2 1 0'],
      [scope({ sources: ['weibo', 'other'] }), '3 2'],
      [scope({ subject: { words: [], examples: [], unlike: [] } }), '3 1'],
      [{ query: '食堂', ...scope({ query: '/v.*n/' }) }, '3 0'],
    ]) {
      const { total, items } = await index.find({ query: '', limit: 9, offset: 0, ...criteria });
      assert.deepEqual(
        [total, items.map(({ id }) => id).join(' ')],
        [items.length, expected],
        JSON.stringify(criteria),
      );
    }
    const { items } = await index.find({ query: '食堂', limit: 1, offset: 0, ...scope({ query: 'vpn' }) });
    assert.deepEqual(items[0].textSpans, [{ start: 0, end: 2 }]);
  });

  test('the choices are the values that messages have now, commonest first', async (t) => {
    const messages = numbered([
      { source: 'a', board: '二手', category: '交通' },
      { source: 'b', board: '生活', category: '教育' },
      { source: 'b', board: null, category: '教育' },
    ]);
    const index = await indexOf(t, messages);
    assert.deepEqual(await index.choices(), {
      source: ['b', 'a'],
      board: ['二手', '生活'],
      category: ['教育', '交通'],
    });
    await index.save([{ ...messages[0], version: 9, board: '招聘', category: null }]);
    assert.deepEqual(await index.choices('a'), { source: ['b', 'a'], board: ['招聘'], category: ['教育'] });
  });

  test('a thread is read in three levels, from any message in it', async (t) => {
    const messages = numbered([
      { level: 'post', thread: '0' },
      { level: 'reply', thread: '0', parent: '0' },
      { level: 'reply', thread: '0', parent: null },
      { level: 'comment', thread: '0', parent: '1', author: '甲' },
      { level: 'comment', thread: null, parent: '3' },
      { level: 'comment', thread: '0', parent: 'gone' },
      { level: 'reply', thread: '0', parent: '0', source: 'elsewhere' },
    ]);
    const index = await indexOf(t, messages);
    const { source } = messages[0];
    const read = async (id, options = {}, most?: number) => {
      const { post, items, message, ...rest } = await readThread(index, { source, id, limit: 9, ...options }, most);
      const lines = items.map(
        (item) => `${item.continued ? '…' : ''}${item.under ? `${item.under}>` : ''}${item.id}${item.answers ?? ''}`,
      );
      return { post: post?.id, lines: lines.join(' '), ...rest };
    };
    const whole = { post: '0', lines: '1 1>3 1>4甲 2 5', total: 5, complete: true, page: 1, pages: 1 };
    for (const id of ['0', '2', '4', '5']) assert.deepEqual(await read(id), whole);
    assert.deepEqual(await read('4', { limit: 2 }), { ...whole, lines: '…1 1>4甲 2', page: 2, pages: 3 });
    assert.deepEqual(await read('4', { limit: 2, page: 99 }), { ...whole, lines: '5', page: 3, pages: 3 });
    assert.deepEqual(await read('5', {}, 2), { ...whole, lines: '1 2 5', total: 3, complete: false });
    assert.deepEqual(await read('6', { source: 'elsewhere' }), { ...whole, post: undefined, lines: '6', total: 1 });
    await assert.rejects(read('gone'), { code: 'not_found' });

    await index.save([{ ...messages[2], version: 9, thread: null }]);
    assert.deepEqual(await read('2'), { ...whole, post: '2', lines: '', total: 0 });
    assert.equal((await read('0')).total, 4);
  });

  test('messages that answer one another in a ring are each shown once', async (t) => {
    const messages = numbered([
      { level: 'comment', thread: null, parent: '1' },
      { level: 'comment', thread: null, parent: '0' },
      { level: 'comment', thread: '0', parent: '3' },
      { level: 'comment', thread: '0', parent: '2' },
    ]);
    const { post, items } = await readThread(await indexOf(t, messages), { ...messages[2], limit: 9 });
    assert.deepEqual(
      [post, ...items].map(({ id }) => id).toSorted((a, b) => a.localeCompare(b)),
      ['0', '1', '2', '3'],
    );
  });

  test('pages and threads reach past ten thousand messages', async (t) => {
    const messages = numbered(Array.from({ length: 10_050 }, () => ({ level: 'reply', thread: '0', text: '顶' })));
    const index = await indexOf(t, messages);
    assert.equal(await ids(index, '顶', 3, 10_001), '48 47 46');
    assert.deepEqual(await find(index, '顶', 3, 30_000), { total: 10_050, items: [] });
    assert.equal((await find(index, '/顶$/', 1)).total, 10_050);
    const { total, page, items } = await readThread(index, { ...messages[10_040], limit: 50 });
    assert.deepEqual([total, page, items[0].id], [10_049, 201, '10001']);
  });

  test('a walk gives each result once, whatever is saved meanwhile', async (t) => {
    const texts = ['vpn', 'v p n', 'vp', 'vp.n', 'other'];
    const messages = numbered(Array.from({ length: 40 }, (_, at) => ({ text: texts[at % 5] })));
    const index = await indexOf(
      t,
      messages.map((message, at) => ({ ...message, time: 1000 * (at >> 3) })),
    );
    for (const criteria of [{ query: '' }, { query: 'vpn', since: 1000, until: 4000 }, { query: '/^v.$/' }]) {
      const { items: expected } = await index.find({ ...criteria, limit: 99, offset: 0 });
      const walked = [];
      let after = null;
      do {
        const { items, next } = await index.walk({ ...criteria, limit: 7, after });
        assert.ok(items.length <= 7);
        walked.push(...items);
        after = next;
        await index.save([messageWith({ id: `${criteria.query}${after}`, time: 9000, text: 'vpn' })]);
      } while (after);
      assert.ok(expected.length > 7);
      assert.deepEqual(walked, expected);
    }
  });

  test('an erased message is gone at once, and no save brings it back', async (t) => {
    const messages = numbered([
      { level: 'post', thread: '0', text: '食堂涨价', board: '生活' },
      { level: 'reply', thread: '0', text: '食堂 v p n', board: '二手' },
    ]);
    const [post, reply] = messages;
    const unseen = { ...reply, id: 'yet to come' };
    const index = await indexOf(t, messages);
    await index.erase([]);
    await index.erase([reply, unseen, reply]);
    for (const again of [[], messages, [unseen, { ...reply, version: Date.now(), text: '食堂 vpn' }]]) {
      await index.save(again);
      for (const query of ['', '食堂', 'NOT 宿舍', '/./']) assert.equal(await ids(index, query), '0');
      assert.equal((await find(index, '', 0)).total, 1);
      assert.equal(await index.get(reply), null);
      assert.equal((await readThread(index, { ...post, limit: 9 })).total, 0);
      assert.deepEqual((await index.choices()).board, ['生活']);
    }
  });

  test('an index remembers that it was filled', async (t) => {
    const index = await indexOf(t, []);
    assert.equal(await index.isFilled(), false);
    await index.markFilled();
    assert.equal(await index.isFilled(), true);
  });
}
