import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { jsonLines, tingfeng } from '../../rig/command.ts';
import { newFile, newFolder } from '../../rig/folder.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

const start = Date.now() - 3_600_000;
const messages = [
  ['forum', 'p', null, '学校二食堂从本周一起涨价，牛肉面由八元调到十二元，不少同学表示吃不起。'],
  ['forum', 'r1', 'p', '二食堂的牛肉面涨价太多了'],
  ['forum', 'r2', 'p', '食堂涨价之前也不通知同学'],
  ['forum', 'r3', 'r1', '是啊，牛肉面都快吃不起了'],
  ['weibo', 'w', null, '二食堂牛肉面涨价，后勤处回应同学称<b>原料成本上升</b>，将召开座谈会。'],
].map(([source, id, parent, text], n) => ({
  source,
  id,
  parent,
  text,
  thread: parent && 'p',
  author: id,
  url: source === 'forum' ? `https://forum.example/${id}` : 'javascript:alert(1)',
  time: new Date(start + n * 120_000).toISOString(),
}));

function assertTold({ summary, spread }) {
  assert.deepEqual(
    spread.sources.items.map(({ source, message, count }) => [source, message, count]),
    [
      ['forum', 'p', 4],
      ['weibo', 'w', 1],
    ],
  );
  assert.deepEqual([spread.first.url, Date.parse(spread.first.time)], ['https://forum.example/p', start]);
  assert.deepEqual([spread.carriers[0].message.id, spread.carriers[0].reach, spread.tree.depth], ['p', 3, 2]);
  assert.ok(summary.length > 0);
  for (const { text, message } of summary) assert.equal(text, messages.find(({ id }) => id === message.id).text);
}

test("a hotspot's story is served to those who may read messages", async () => {
  await using monitor = await startMonitor();
  await monitor.push(messages);
  const { id, spread } = await eventually(async () => {
    const { items } = await (await monitor.request('/api/v1/hotspots')).json();
    const hotspot = await (await monitor.request(`/api/v1/hotspots/${items[0].id}`)).json();
    assertTold(hotspot);
    return hotspot;
  });
  assert.deepEqual(
    spread.tree.branches.map(({ message }) => message.id),
    ['p', 'r1'],
  );

  const headers = { authorization: `Bearer ${await monitor.command(['token', 'create', '--role', 'viewer'])}` };
  assert.equal((await monitor.request(`/api/v1/hotspots/${id}`, { headers })).status, 403);
  assert.equal((await monitor.request(`/api/v1/hotspots/${id}?monitor=other`)).status, 404);
  assert.equal((await monitor.request('/api/v1/hotspots/%00')).status, 404);
});

test('analyze tells the same story, and collected text stays text in its report', async () => {
  const out = newFolder();
  const file = newFile('rows.jsonl', messages.map((message) => JSON.stringify(message)).join('\n'));
  const { status, stderr } = await tingfeng(['analyze', file, '--out', out]);
  assert.equal(status, 0, stderr);
  assertTold(jsonLines(readFileSync(join(out, 'hotspots.jsonl'), 'utf8'))[0]);
  const report = readFileSync(join(out, 'report.html'), 'utf8');
  assert.match(report, /<b>forum<\/b>.* → <b>weibo<\/b>/);
  assert.match(report, /href="https:\/\/forum.example\/p"/);
  assert.match(report, /&#60;b&#62;原料/);
  assert.doesNotMatch(report, /javascript:/);
});
