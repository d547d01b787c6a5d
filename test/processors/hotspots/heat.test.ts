import assert from 'node:assert/strict';
import { test } from 'node:test';
import { monitorOfAll } from '../../../topics/control.ts';
import { driver } from '../../rig/driver.ts';
import { HOUR, HotspotDriver, MINUTE, post, postsAbout, reply, SECOND } from '../../rig/hotspot-driver.ts';

const round = (heat) => Math.round(heat * 10) / 10;
const summary = ({ hotspots }) => hotspots.map(({ id, count, heat }) => [id, count, round(heat)]);

/** The hour and the week are left out of the ranking at which the clock jumps. */
function wait(monitor, elapsed) {
  monitor.tick(elapsed);
  monitor.tick(SECOND);
}

/** Stories that share no words, of three posts or more. */
function unrelatedStories(stories, posts) {
  const word = (story, at) => `${'qxzjkv'[at]}${String(story).replace(/\d/g, (digit) => 'bcdfghlmnp'[digit])}word`;
  return Array.from({ length: stories }, (_, story) =>
    postsAbout([0, 1, 2].map((at) => word(story, at)).join(' '), posts),
  );
}

test('each term says what it added to the heat or took from it', () => {
  const monitor = new HotspotDriver();
  const opening = post('整栋楼都黑了', { title: '梅园宿舍又停电了', likes: 70, followers: 99_000 });
  const pasted = [1, 2].map(() => reply(opening, '请后勤马上给我们一个说法'));
  monitor.send([opening, ...pasted, ...['+1', '顶'].map((text) => reply(opening, text, { author: '同一人' }))]);
  monitor.tick(6 * HOUR - SECOND);
  const [{ heat, terms, copies, peakTerms }] = monitor.hotspots;
  const fresh = { messages: 5, weight: 3, influence: 4, level: -2, copies: -0.25, author: -0.375, age: 0, split: 0 };
  assert.deepEqual(peakTerms, fresh);
  assert.deepEqual({ ...terms, age: round(terms.age) }, { ...fresh, age: -4.7 });
  assert.deepEqual([round(heat), copies], [4.7, 1]);
});

test('a story that arrives late has the peak that it had then, and is fading and followed', () => {
  const monitor = new HotspotDriver();
  const writtenAgo = (count, hours) => postsAbout('台风 登陆 停课', count, { time: monitor.now - hours * HOUR });
  monitor.send([...writtenAgo(60, 12), ...writtenAgo(2, 6)]);
  const [{ heat, peakHeat, peakTerms, stage, followed }] = monitor.hotspots;
  assert.deepEqual([round(heat), peakHeat, peakTerms.messages, stage, followed], [16, 60, 60, 'fading', 'heat']);
});

test('the hour, the day and the week rank the same hotspots, each in its own way', () => {
  const monitor = new HotspotDriver();
  const [old, earlier, fresh] = [
    postsAbout('台风 登陆 停课', 40),
    postsAbout('食堂 涨价', 20),
    postsAbout('宿舍 停电', 5),
  ];
  monitor.send(old);
  monitor.tick(36 * HOUR);
  monitor.send(earlier);
  monitor.tick(6 * HOUR);
  monitor.restart();
  monitor.send(fresh);
  const [a, b, c] = [old, earlier, fresh].map(([first]) => monitor.hotspotOf(first));
  const { hour, week } = monitor.ranking;
  assert.deepEqual(summary(hour), [[c, 5, 5]]);
  assert.deepEqual(summary(monitor.ranking), [
    [b, 20, 10],
    [c, 5, 5],
  ]);
  assert.deepEqual(summary(week), [
    [a, 40, 20],
    [b, 20, 18.1],
    [c, 5, 5],
  ]);
  assert.deepEqual([hour.count, monitor.ranking.count, week.count], [5, 25, 65]);

  wait(monitor, 127 * HOUR);
  assert.deepEqual(
    monitor.ranking.week.hotspots.map(({ id }) => id),
    [b, c],
  );
  assert.deepEqual([monitor.ranking.hour.hotspots, monitor.ranking.week.count], [[], 25]);
});

test('a story that runs for days counts each message once in the week, however full the window', () => {
  for (const capacity of [25, 1000]) {
    const monitor = new HotspotDriver({ capacity });
    for (let batch = 0; batch < 12; batch++) monitor.send(postsAbout('台风 登陆 停课', 20), 5 * HOUR);
    monitor.tick();
    const [{ count, heat }, ...others] = monitor.ranking.week.hotspots;
    const expected = Array.from({ length: 12 }, (_, at) => 20 * 2 ** ((-5 * (at + 1)) / 42)).reduce((a, b) => a + b);
    assert.deepEqual([count, round(heat), others, monitor.ranking.week.count], [240, round(expected), [], 240]);
  }
});

test('a story emerges, rises, peaks and fades, and only a second wave revives it', () => {
  const monitor = new HotspotDriver();
  const after = (elapsed, posts) => {
    monitor.tick(elapsed);
    monitor.send(postsAbout('食堂 涨价', posts));
    wait(monitor, 5 * SECOND);
    return monitor.hotspots[0];
  };
  assert.equal(after(SECOND, 5).stage, 'emerging');
  const rising = after(40 * MINUTE, 40);
  assert.equal(rising.stage, 'rising');
  assert.ok(rising.heat < rising.forecast.heat);
  assert.ok(rising.forecast.low < rising.forecast.heat && rising.forecast.heat < rising.forecast.high);
  assert.equal(after(40 * MINUTE, 2).stage, 'peak');
  const fading = after(3 * HOUR, 0);
  assert.equal(fading.stage, 'fading');
  assert.ok(fading.forecast.high < fading.heat);
  assert.equal(after(8 * HOUR, 1).stage, 'fading');
  assert.equal(after(HOUR, 20).stage, 'rising');
});

test('the same hour is a burst for a quiet story, and usual for a busy one', () => {
  const monitor = new HotspotDriver();
  const hourOf = (quiet) => [...postsAbout('台风 登陆 停课', 19), ...postsAbout('食堂 涨价', quiet)];
  for (let hours = 0; hours < 30; hours++) monitor.send(hourOf(3), HOUR);
  monitor.send(hourOf(19));
  assert.deepEqual(
    monitor.hotspots.map(({ burst }) => Math.round(burst)),
    [1, 5],
  );
});

test('a followed hotspot stays in the rankings when twenty others are hotter, to the end of the week', () => {
  const monitor = new HotspotDriver();
  monitor.context.setControl([{ ...monitorOfAll, followHeat: 10 }]);
  const [matching, hot, plain] = [
    postsAbout('食堂 异物', 4),
    postsAbout('宿舍 停电', 11),
    postsAbout('台风 登陆 停课', 6),
  ];
  monitor.send([{ ...matching[0], matched: true }, ...matching.slice(1), ...hot, ...plain]);
  const expected = [
    [monitor.hotspotOf(hot[0]), 'heat'],
    [monitor.hotspotOf(matching[0]), 'rule'],
  ];
  const below = ({ hotspots }) => hotspots.slice(20).map(({ id, followed }) => [id, followed]);
  monitor.tick(20 * HOUR);
  monitor.send(unrelatedStories(22, 9).flat());
  assert.deepEqual(below(monitor.ranking), expected);
  assert.ok(monitor.hotspots.slice(0, 20).every(({ followed }) => followed === null));
  monitor.tick(5 * 24 * HOUR);
  monitor.restart();
  monitor.tick();
  assert.deepEqual(below(monitor.ranking.week), expected);
});

test('only so many ended hotspots are kept, and a followed one is not the first to go', () => {
  const monitor = new HotspotDriver();
  const matching = postsAbout('食堂 异物', 3, { matched: true });
  monitor.send([...matching, ...unrelatedStories(240, 4).flat()]);
  wait(monitor, 25 * HOUR);
  assert.equal([...monitor.context.table('faded:all').entries()].length, 200);
  assert.equal(monitor.ranking.week.hotspots.at(-1).id, monitor.hotspotOf(matching[0]));
});

test('rules and the level in the settings decide what is followed', async () => {
  const monitors = [{ name: 'calm', followHeat: 1000 }];
  await using monitor = await driver({ rules: ['异物'], followHeat: 3, monitors });
  const thread = (id, title, replies) => [
    { id, title, text: '有人知道是怎么回事吗' },
    ...replies.map((text, at) => ({ id: `${id}${at}`, level: 'reply', thread: id, text })),
  ];
  await monitor.send([
    ...thread('a', '梅园宿舍又停电了', ['我们也是', '太黑了', '还没来电', '没法复习', '等通知吧', '已经报修']),
    ...thread('b', '二食堂的套餐变差了', ['我吃出了异物', '真的吗', '不去了']),
  ]);
  const followedIn = async (name) => (await monitor.hotspots(name)).map(({ followed }) => followed);
  assert.deepEqual(await followedIn('all'), ['heat', 'rule']);
  assert.deepEqual(await followedIn('calm'), [null, 'rule']);
});
