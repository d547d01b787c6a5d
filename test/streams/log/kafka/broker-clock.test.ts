import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkDuplicate } from '../../../../processors/intake/duplicates.ts';
import { BrokerClock } from '../../../../streams/log/kafka/broker-clock.ts';
import { entriesOf } from '../../../../streams/log/records.ts';
import { openInlet } from '../../../../streams/sources/inlet.ts';
import { observations } from '../../../../topics/observations.ts';
import { newTopics, skip } from '../../../rig/kafka.ts';
import { readAll } from '../../../rig/logs.ts';

test('an edit wins, whatever the clocks of the gateways that took it and the versions before', { skip }, async (t) => {
  const topics = await newTopics(t);
  const realNow = Date.now;
  const texts = ['ahead', 'right', 'behind'];
  for (const [at, minutes] of [20, 0, -20].entries()) {
    const skewed = t.mock.method(Date, 'now', () => realNow() + minutes * 60_000);
    const inlet = openInlet(await topics.open({ partitions: 1 }), 'UTC');
    await inlet.push(Buffer.from(JSON.stringify([{ id: 'one', text: texts[at] }])));
    skewed.mock.restore();
  }
  const seen = new Map();
  const sightings = entriesOf(observations, await readAll(await topics.open(), observations));
  assert.deepEqual(
    sightings.map(({ value }) => [value.text, checkDuplicate(seen, value)?.change]),
    texts.map((text, at) => [text, at === 0 ? 'new' : 'edited']),
  );
});

test('slow answers do not move a clock that is right', async (t) => {
  t.mock.method(Date, 'now', () => 1_000_000);
  t.mock.method(performance, 'now', () => 5000);
  const clock = new BrokerClock(async () => ({ time: 999_000, sent: 1000, answered: 5000 }));
  t.after(() => clock.stop());
  assert.equal((await clock.set())(), 1_000_000);
});
