import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { test } from 'node:test';
import { health } from '../../../../topics/health.ts';
import { rejected } from '../../../../topics/messages.ts';
import { removals } from '../../../../topics/removals.ts';
import { crawlLoop, sourceOf, testClock } from '../../../rig/crawl-loop.ts';
import { driver } from '../../../rig/driver.ts';
import { testForum } from '../../../rig/test-forum.ts';

/** Changes a forum at random, and spoils a share of its answers. */
function mischief(forum, seed) {
  let used = 0;
  const roll = (sides) => hash('sha1', `${seed} ${used++}`, 'buffer').readUInt32BE() % sides;
  const any = (items) => items[roll(items.length)];
  const changes = [
    () => forum.post(`新帖${used}`, { replies: roll(25), pinned: roll(10) === 0 }),
    (thread) => forum.reply(thread, `回复${used}`),
    (thread) => forum.reply(thread, `回复${used}`),
    (thread) => (any(thread.floors).text = `改过${used}`),
    (thread) =>
      Array.from({ length: roll(13) }).reduce(
        (floor, _, i) => forum.comment(floor, `点评${used}.${i}`) ?? floor,
        any(thread.floors),
      ),
    (thread) => any(thread.floors).comments.pop(),
    (thread) => thread.floors.length > 1 && forum.remove(thread, any(thread.floors.slice(1))),
    (thread) => roll(2) === 0 && forum.remove(thread),
  ];
  const faults = [
    (response) => response.writeHead(429).end(),
    (response) => response.writeHead(500).end(),
    (response) => response.writeHead(503).end(),
    (response) => response.destroy(),
    (response) => response.writeHead(200, { 'content-length': 9999 }).write('<html>', () => response.destroy()),
    (response) => roll(8) === 0 || response.end('<title>请输入验证码</title>'),
  ];
  const change = () => any(changes)(any(forum.threads));
  forum.interfere = (_, response) => {
    // Changes also fall between the pages of one crawl.
    if (roll(8) === 0) change();
    if (roll(4) > 0) return false;
    any(faults)(response);
    return true;
  };
  return change;
}

for (const seed of [1, 2]) {
  test(`through edits, deletions, errors, time-outs and dropped crawlers, what is collected ends equal to the forum (seed ${seed})`, async () => {
    const clock = testClock();
    await using forum = await testForum(clock);
    for (let i = 0; i < 25; i++) forum.post(`话题${i}`, { replies: (i * 7) % 23, pinned: i < 2 });
    await using loop = crawlLoop({ url: forum.url, timeoutSeconds: 0.3 }, clock);
    const change = mischief(forum, seed);
    for (let round = 0; round < 9; round++) {
      for (let i = 0; i < 6; i++) change();
      if (round % 3 > 0) await loop.advance({ minutes: 3 });
      else {
        const underWay = Promise.withResolvers();
        loop.beforeAppend = () => underWay.resolve();
        loop.tick({ minutes: 10 });
        await underWay.promise;
        await loop.restartCrawler();
      }
    }
    forum.interfere = undefined;
    loop.context.setControl([sourceOf({ url: forum.url })]);
    for (let i = 0; i < 4; i++) await loop.advance({ hours: 3 });
    assert.deepEqual(loop.collected(), forum.contents());
    assert.ok(loop.removed.size > 0);
    assert.equal(loop.health.state, 'healthy');
  });
}

test('through the whole topology, a reply is new once, an edit is an update and a deletion is a removal', async () => {
  await using forum = await testForum();
  const thread = forum.post('食堂又涨价了', { replies: 12 });
  await using monitor = await driver({ sources: [{ name: 'campus', url: forum.url }] }, { roles: ['intake'] });
  await monitor.advance({ seconds: 1 });
  await monitor.restart();
  const [, edited, deleted] = thread.floors;
  edited.text = '已经向后勤处反映了';
  forum.remove(thread, deleted);
  const added = forum.reply(thread, '等待学校答复');
  await monitor.advance({ minutes: 10 });

  const all = [...(await monitor.messages()), ...(await monitor.read(rejected))];
  const changesOf = ({ number }) =>
    all
      .filter(({ id }) => id === `p${number}`)
      .map(({ change }) => change)
      .sort((a, b) => a.localeCompare(b));
  assert.deepEqual([changesOf(added), changesOf(edited)], [['new'], ['edited', 'new']]);
  assert.deepEqual(
    (await monitor.read(removals)).map(({ id }) => id),
    [`p${deleted.number}`],
  );
  assert.equal((await monitor.read(health)).at(-1).state, 'healthy');
});
