import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mistake } from '../../../processors/mistake.ts';
import { drain, runStages } from '../../../streams/tasks/run-stages.ts';
import { type Stage, stage } from '../../../streams/tasks/stage.ts';
import { openTask } from '../../../streams/tasks/task.ts';
import { control } from '../../../topics/control.ts';
import { deadLetters } from '../../../topics/dead-letters.ts';
import { health } from '../../../topics/health.ts';
import { inbound } from '../../../topics/inbound.ts';
import { encode } from '../../../topics/wire.ts';
import { driver } from '../../rig/driver.ts';

const report = (source: string) =>
  health.put({ source, state: 'healthy', reason: null, checkedAt: 0, lastMessageAt: null });

async function runOnce(monitor: Awaited<ReturnType<typeof driver>>, only: Stage) {
  const running = await runStages([only], monitor.resources());
  await drain(monitor.log, [only]);
  await running.stop();
}

test('a record that breaks its processor goes to dead-letters, and leaves no trace in state or output', async () => {
  await using monitor = await driver({}, { roles: [] });
  const numbering = stage({
    name: 'numbering',
    role: 'intake',
    from: health,
    to: [control],
    stateful: true,
    open(context) {
      const table = context.table<number>('count');
      let count = table.get('count') ?? 0;
      return (batch) => {
        for (const { source } of batch) {
          table.set('count', ++count);
          context.emit(control.put({ kind: 'rule', name: `${count} ${source}`, query: 'x' }));
          if (source === 'poison') throw new Error('cannot digest this');
        }
      };
    },
  });
  await monitor.append(['a', 'b', 'poison', 'c', 'poison'].map(report));
  await runOnce(monitor, numbering);
  await monitor.append([report('d')]);
  await runOnce(monitor, numbering);

  assert.deepEqual(
    (await monitor.read(control)).map(({ name }) => name),
    ['1 a', '2 b', '3 c', '4 d'],
  );
  const failures = (await monitor.read(deadLetters)).map(({ stage, key, reason }) => `${stage} ${key}: ${reason}`);
  assert.deepEqual(failures, Array(2).fill('numbering poison: cannot digest this'));
});

test('a sink waits out an outage, and gives up only on a record that its store can never take', async () => {
  await using monitor = await driver({}, { roles: [] });
  const stored = new Set();
  let failuresLeft = 2;
  await monitor.append(['a', 'unstorable', 'b'].map(report));
  await runOnce(
    monitor,
    stage({
      name: 'sink',
      role: 'sinks',
      from: health,
      to: [],
      waitsOutErrors: true,
      open: () => (batch) => {
        if (failuresLeft-- > 0) throw new Error('connection refused');
        if (batch.some(({ source }) => source === 'unstorable')) throw new Mistake('unstorable', 'too odd');
        for (const { source } of batch) stored.add(source);
      },
    }),
  );
  assert.deepEqual([...stored], ['a', 'b']);
  assert.deepEqual(
    (await monitor.read(deadLetters)).map(({ key }) => key),
    ['unstorable'],
  );
});

test('outside producers may write JSON or Avro, and what is neither stops nothing', async () => {
  await using monitor = await driver();
  const absent = 'source level board thread parent title author followers url reposts comments likes views'.split(' ');
  const values = [
    Buffer.from('{"id": 48129200000000001, "text": "校车改点了"}'),
    Buffer.from('not json'),
    Buffer.from('{"text": "好", "likes": "many"}'),
    Buffer.from([0, 0, 0, 0, 1, 2]),
    encode(inbound, {
      ...Object.fromEntries(absent.map((field) => [field, null])),
      id: '2',
      text: '收到',
      time: 1.7e12,
    }),
  ];
  await monitor.log.append(values.map((value) => ({ topic: inbound, partition: 0, key: '', value })));
  await monitor.advance({ seconds: 1 });

  assert.deepEqual(
    (await monitor.messages()).map(({ id }) => id),
    ['48129200000000001', '2'],
  );
  const reasons = (await monitor.read(deadLetters)).map(({ reason }) => reason).join('\n');
  assert.match(reasons, /^This is not JSON.*\n"likes" must be a count.*\nSchema 1 is not/);
});

test('on a cluster, a slow stage lets heartbeats out during a batch, and is not opened again for an unreadable record', async () => {
  await using monitor = await driver({}, { roles: [] });
  const events: string[] = [];
  const slow = stage({
    name: 'slow',
    role: 'hotspots',
    from: health,
    to: [],
    slow: true,
    open() {
      events.push('open');
      return (batch) => {
        events.push(`${batch.length}`);
        setImmediate(() => events.push('turn'));
      };
    },
  });
  const log = { partitions: () => 1 } as never;
  const handle = await openTask(slow, { ...monitor.resources(), log }, 0, {} as never);
  const good = encode(health, report('a').value!);
  const batch = Array.from({ length: 251 }, (_, offset) => {
    return { topic: health, partition: 0, offset, key: 'a', value: offset === 220 ? Buffer.from('?') : good };
  });
  const { outputs } = await handle(batch, new AbortController().signal);
  assert.deepEqual(events, ['open', '100', 'turn', '100', 'turn', '20', '30']);
  assert.equal(outputs.length, 1);
});
