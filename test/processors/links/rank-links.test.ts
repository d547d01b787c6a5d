import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { rankLinks } from '../../../processors/links/rank-links.ts';
import { hotLinks } from '../../../topics/links.ts';
import { rejected } from '../../../topics/messages.ts';
import { driver } from '../../rig/driver.ts';
import { MemoryContext } from '../../rig/memory-context.ts';

const [A, B, C] = ['https://a.example/1', 'https://a.example/2', 'https://c.example/1'];
const HOUR = 3_600_000;
const citing = (id, url, more = {}) => ({
  id,
  text: `食堂涨价的事情，学校今天回应了${url}我觉得说得还算清楚`,
  ...more,
});

async function ranking(monitor, name = 'all') {
  await monitor.advance({ seconds: 5 });
  const latest = (await monitor.entries(hotLinks)).findLast(({ key }) => key === name);
  return latest?.value ?? { pages: [], sites: [], unresolved: [] };
}
const pages = async (monitor, name?) => (await ranking(monitor, name)).pages.map(({ url, count }) => [url, count]);

test('pages and sites rank by the reactions to the messages that cite them', async () => {
  await using monitor = await driver();
  await monitor.send([
    citing('1', A, { likes: 10 }),
    citing('2', `${B} ${A}`, { reposts: 10 }),
    citing('3', C, { comments: 35, views: 1e6 }),
  ]);
  const { pages, sites } = await ranking(monitor);
  assert.deepEqual(
    pages.map(({ url, heat }) => [url, Math.round(heat)]),
    [
      [A, 5],
      [C, 4],
      [B, 3],
    ],
  );
  const { site, count, reposts, likes } = sites[0];
  assert.deepEqual({ site, count, reposts, likes }, { site: 'a.example', count: 2, reposts: 10, likes: 10 });
});

test('new counts and edits update a ranking, and repeats and restarts do not', async () => {
  await using monitor = await driver({ partitions: 3 });
  const both = [citing('1', A, { likes: 50 }), citing('2', C)];
  await monitor.send(both);
  await monitor.send(both);
  await monitor.restart();
  assert.deepEqual(await pages(monitor), [
    [A, 1],
    [C, 1],
  ]);
  await monitor.send([citing('2', C, { likes: 500 })]);
  assert.deepEqual(await pages(monitor), [
    [C, 1],
    [A, 1],
  ]);
  await monitor.send([citing('1', B), citing('2', '')]);
  assert.deepEqual(await pages(monitor), [[B, 1]]);
});

test('a BAD message does not count, even if it was GOOD before', async () => {
  await using monitor = await driver();
  const text = `急用钱？凭身份证即可办理贷款，最高20万，免审核秒下款，详情点击 ${A} 加客服QQ办理`;
  await monitor.send([citing('1', A)]);
  assert.deepEqual(await pages(monitor), [[A, 1]]);
  await monitor.send([
    { id: '1', text },
    { id: '2', text, likes: 900 },
  ]);
  assert.equal((await monitor.read(rejected)).length, 2);
  assert.deepEqual(await pages(monitor), []);
});

test('one author counts once, and a link to the message itself not at all', async () => {
  await using monitor = await driver();
  const pasted = Array.from({ length: 9 }, (_, n) => citing(`p${n}`, A, { author: '甲' }));
  await monitor.send([...pasted, citing('1', C, { author: '乙' }), citing('2', C), citing('3', B, { url: B })]);
  assert.deepEqual(await pages(monitor), [
    [C, 2],
    [A, 9],
  ]);
});

test('old messages are not hot and have no link resolved, but their sites are not new', async () => {
  await using monitor = await driver();
  await monitor.send([citing('1', `${A} http://t.cn/old`, { time: '2026-03-01 12:00', likes: 900 })]);
  await monitor.send([citing('2', B, { likes: 10 }), citing('3', `${C} http://t.cn/new`)]);
  const { pages, sites, unresolved } = await ranking(monitor);
  assert.equal(pages.length, 3);
  assert.deepEqual(unresolved, ['http://t.cn/new']);
  assert.deepEqual(
    sites.map(({ site, isNew }) => [site, isNew]),
    [
      ['a.example', false],
      ['c.example', true],
    ],
  );
  await monitor.advance({ hours: 25 });
  await monitor.send([citing('4', C)]);
  assert.deepEqual(
    (await ranking(monitor)).sites.map(({ count, isNew }) => [count, isNew]),
    [[1, false]],
  );
});

test('each monitor ranks what its own messages cite', async () => {
  await using monitor = await driver({ monitors: [{ name: 'Forum', sources: ['forum'] }] });
  await monitor.send([citing('1', A, { source: 'forum' }), citing('2', C)]);
  assert.deepEqual(await pages(monitor, 'Forum'), [[A, 1]]);
  assert.equal((await pages(monitor)).length, 2);
});

const START = Date.UTC(2026, 2, 15);
const tick = (time) => ({ kind: 'tick', time, lane: 0, lanes: 1 });
const citation = (message, urls, time, likes = 0) => {
  const counts = { reposts: 0, comments: 0, likes };
  return { kind: 'citation', message, urls, monitors: ['all'], author: null, time, observedAt: START, ...counts };
};

test('a flood keeps only the newest citations, and in time all state goes', () => {
  const context = new MemoryContext();
  const process = rankLinks(context, [], 100);
  process(Array.from({ length: 1000 }, (_, n) => citation(`${n}`, [n < 900 ? A : C], START - 1000 + n)));
  process([tick(START)]);
  assert.deepEqual(
    context.sent(hotLinks)[0].pages.map(({ url, count }) => [url, count]),
    [[C, 100]],
  );
  process([tick(START + 91 * 24 * HOUR)]);
  assert.equal(context.storedEntries, 1);
});

test('a ranking counts the latest state of each message in the window, wherever a restart falls', () => {
  const change = fc.tuple(fc.constantFrom('1', '2', '3', '4'), fc.subarray([A, B, C]), fc.nat(30), fc.nat(99));
  const holds = fc.property(fc.array(change), fc.nat(10), (changes, cut) => {
    const records = changes.map(([id, urls, age, likes]) => citation(id, urls, START - age * HOUR, likes));
    const context = new MemoryContext();
    rankLinks(context, [])(records.slice(0, cut));
    rankLinks(context, [])([...records.slice(cut), tick(START)]);
    const latest = [...new Map(records.map((record) => [record.message, record])).values()];
    const expected = {};
    for (const { urls, time, likes } of latest) {
      if (time > START - 24 * HOUR) for (const url of urls) expected[url] = (expected[url] ?? 0) + likes;
    }
    const found = context.sent(hotLinks)[0]?.pages ?? [];
    assert.deepEqual(Object.fromEntries(found.map(({ url, likes }) => [url, likes])), expected);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
