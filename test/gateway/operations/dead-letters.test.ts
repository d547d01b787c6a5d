import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { openEmbeddedLog } from '../../../streams/log/embedded/embedded-log.ts';
import { publish, watch } from '../../../streams/log/records.ts';
import { deadLetters } from '../../../topics/dead-letters.ts';
import { deletions } from '../../../topics/deletions.ts';
import { inbound } from '../../../topics/inbound.ts';
import { messages } from '../../../topics/messages.ts';
import { observations } from '../../../topics/observations.ts';
import { encode } from '../../../topics/wire.ts';
import { jsonLines, tingfeng } from '../../rig/command.ts';
import { eventually, startMonitor } from '../../rig/monitor.ts';

const monitor = await startMonitor();
const log = openEmbeddedLog({ file: join(dirname(monitor.file), 'data/log.db') });
after(() => Promise.all([log.close(), monitor.stop('SIGKILL')]));
const [letters, analysed] = [[], []];
await watch(log, deadLetters, 'start', (entries) => letters.push(...entries));
await watch(log, messages, 'start', (entries) => analysed.push(...entries.flatMap(({ value }) => value ?? [])));

const run = (args: string[], input?: string) =>
  tingfeng(['dead-letters', ...args, '--config', monitor.file], { input });
const outcomes = ({ stdout }) => jsonLines(stdout).map(({ outcome }) => outcome);
const produce = (key, value) => log.append([{ topic: inbound, partition: 0, key, value: Buffer.from(value) }]);
const found = async (query) => (await monitor.search(query)).items.map(({ id, text }) => `${id} ${text}`);

test('a bad record is listed, shown, mended and replayed once, and undoes no later edit', async () => {
  await produce('a', '{"id": "a", "text": "校车\u009b2J晚点", "level": "letter"}');
  await produce('b', '{"id": "b", "text": "旧的说法", "level": "letter"}');
  await eventually(() => assert.equal(letters.length, 2));
  await produce('b', '{"id": "b", "text": "新的说法"}');
  await eventually(async () => assert.deepEqual(await found('说法'), ['b 新的说法']));

  const [a, b] = jsonLines((await run(['list', '--stage', 'inbound', '--since', '2020-01-01'])).stdout);
  assert.match(a.reason, /level/);
  const [shown, unmended] = await Promise.all([run(['show', a.id]), run(['replay', '--key', 'a'])]);
  assert.equal(JSON.parse(shown.stdout).record.text, '校车\u009b2J晚点');
  assert.ok(!shown.stdout.includes('\u009b'));
  assert.deepEqual([unmended.status, outcomes(unmended)], [1, ['refused']]);

  const mend = ({ id }, message) => run(['replay', id, '--value', '-'], JSON.stringify(message));
  assert.deepEqual(outcomes(await mend(b, { id: 'b', text: '旧的说法' })), ['replayed']);
  assert.deepEqual(outcomes(await mend(a, { id: 'a', text: '校车晚点了' })), ['replayed']);
  await eventually(async () => assert.deepEqual(await found('校车'), ['a 校车晚点了']));
  assert.deepEqual(await found('说法'), ['b 新的说法']);
  assert.deepEqual(outcomes(await mend(a, { id: 'again', text: '校车晚点了' })), ['skipped']);
});

test('a sink gets its own letter alone, a tick is refused, and a deleted message is neither shown nor replayed', async () => {
  await monitor.push([{ id: 'gone', source: 'inbound', text: '不该留下的话' }]);
  await eventually(async () => assert.equal((await found('留下')).length, 1));
  const body = JSON.stringify({ messages: [{ source: 'inbound', id: 'gone' }] });
  await monitor.request('/api/v1/deletions', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  const erased = [];
  await watch(log, deletions, 'start', (all) => erased.push(...all));
  await eventually(() => assert.equal(erased.length, 1));

  // No good record fails by itself, so these letters are written as a stage would write them.
  const since = Date.now();
  const letter = (stage, topic, value) =>
    deadLetters.put({
      stage,
      topic: topic.name,
      value,
      key: stage,
      reason: '“不该留下的话”'.repeat(Number(stage === 'inbound')),
      failedAt: since,
      partition: 0,
      offset: 99,
    });
  await publish(log, [
    letter('messages-to-search', messages, encode(messages, { ...analysed[0], id: 'lost', text: '图书馆闭馆' })),
    letter('intake', observations, encode(observations, { kind: 'tick', time: 1, final: false })),
    letter('inbound', inbound, Buffer.from('{"id": "gone", "text": "不该留下的话"}')),
  ]);
  const replayed = await run(['replay', '--all']);
  assert.deepEqual(outcomes(replayed), ['replayed', 'refused', 'refused']);
  assert.deepEqual(await found('图书馆'), ['lost 图书馆闭馆']);
  assert.ok(!analysed.some(({ id }) => id === 'lost'), 'other readers of the topic get nothing');

  const { id, reason } = jsonLines(replayed.stdout)[2];
  assert.match(reason, /deleted/);
  const [shown, dismissed] = await Promise.all([run(['show', id]), run(['dismiss', '--all'])]);
  assert.deepEqual(outcomes(dismissed), ['dismissed', 'dismissed']);
  const listed = await run(['list', '--all']);
  assert.deepEqual(
    jsonLines(listed.stdout)
      .map(({ state }) => state)
      .slice(2),
    ['replayed', 'dismissed', 'dismissed'],
  );
  assert.doesNotMatch(shown.stdout + listed.stdout, /留下/);
});
