import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { type TestContext, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { tingfeng } from '../rig/command.ts';
import { newFile } from '../rig/folder.ts';
import { madeUpDays } from '../rig/made-up-days.ts';
import { campus } from '../rig/real-data.ts';
import { onServers, resultsOf, whyNotOnServers } from '../rig/results.ts';

const watched = {
  rules: ['化疗 OR 假发', '校庆 NOT 倒计时', '食堂 AND 涨价'],
  monitors: [
    { name: '校庆', query: '校庆' },
    { name: '宿舍', query: '宿舍' },
  ],
};

async function replay(file: string, where: object) {
  const config = newFile('tingfeng.yaml', stringify({ data: 'data', ...watched, ...where }));
  const { status, stderr } = await tingfeng(['replay', file, '--config', config]);
  assert.equal(status, 0, stderr);
  return { config, ...(await resultsOf(loadSettings({ config }))) };
}

function shuffled(lines: string[]) {
  const order = fc.sample(fc.noBias(fc.integer()), { seed: 7, numRuns: lines.length });
  const mixed = [...lines.keys()].sort((a, b) => order[a] - order[b]).map((index) => lines[index]);
  return newFile('shuffled.jsonl', mixed.join('\n'));
}

async function expectOneResult(t: TestContext, lines: string[]) {
  const file = newFile('in-order.jsonl', lines.join('\n'));
  const embedded = await replay(file, {});
  assert.equal(embedded.stored.messages.length, lines.length);
  assert.ok(embedded.stored.alerts.length > 50);
  assert.ok(embedded.stored.hotspots.length > 10);
  assert.deepEqual(embedded.topics.deadLetters, []);

  async function expectTheSame(where: object) {
    const other = await replay(shuffled(lines), where);
    for (const place of ['topics', 'stored'] as const) {
      for (const [name, expected] of Object.entries(embedded[place])) {
        const actual = other[place][name];
        assert.equal(actual.length, expected.length, `${name} in ${place}`);
        // One by one, so that a failure shows the record and not a month of them.
        for (const [index, record] of expected.entries()) assert.deepEqual(actual[index], record);
      }
    }
  }

  await t.test('shuffled, gives the same on 12 embedded partitions', () => expectTheSame({ partitions: 12 }));

  await t.test(
    'shuffled, gives the same on 12 Kafka partitions, MariaDB and MongoDB',
    { skip: await whyNotOnServers() },
    async () => expectTheSame({ ...(await onServers()), partitions: 12 }),
  );

  await t.test('cannot be replayed again into the same log, whose clock has moved on', async () => {
    const { status, stderr } = await tingfeng(['replay', file, '--config', embedded.config]);
    assert.equal(status, 1);
    assert.match(stderr, /new --data folder/);
  });
}

test('two made-up days of a forum', (t) =>
  expectOneResult(
    t,
    madeUpDays().map((row) => JSON.stringify(row)),
  ));

test('a real month of messages', { skip: campus.skip }, (t) =>
  expectOneResult(t, gunzipSync(readFileSync(campus.file)).toString().trim().split('\n')),
);
