import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { openLog } from '../../streams/log/open-log.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';
import { drain } from '../../streams/tasks/run-stages.ts';
import { topology } from '../../streams/topology.ts';
import { tingfeng } from '../rig/command.ts';
import { startMonitor } from '../rig/monitor.ts';
import { onServers, resultsOf, whyNotOnServers } from '../rig/results.ts';

const PER_PUSH = 40;
const skip = await whyNotOnServers();

async function pushThroughKills(config: object, kills: number[]) {
  await using monitor = await startMonitor({ rules: ['涨价'], ...config });
  const acknowledged: string[] = [];
  let pushes = 0;

  for (const killAfter of kills) {
    let answered = 0;
    // Four at a time, so that some are always in flight when the process dies.
    const pushers = Array.from({ length: 4 }, async () => {
      for (;;) {
        const ids = Array.from({ length: PER_PUSH }, (_, index) => `${pushes}-${index}`);
        pushes++;
        const answer = await monitor.push(ids.map((id) => ({ id, text: `食堂第${id}号窗口涨价了` }))).catch(() => null);
        if (!answer) return;
        assert.equal(answer.status, 202);
        acknowledged.push(...ids);
        if (++answered === killAfter) await monitor.stop('SIGKILL');
      }
    });
    await Promise.all(pushers);
    await monitor.resume();
  }

  const settings = loadSettings({ config: monitor.file });
  const log = await openLog(settings);
  await drain(
    log,
    topology.filter(({ role }) => role !== 'hotspots'),
  ).finally(() => log.close());
  const { total } = await monitor.search('涨价');
  assert.equal((await monitor.stop()).status, 0);

  const { topics, stored } = await resultsOf(settings);
  const ids = topics.messages.map(({ id }) => id).sort();
  assert.deepEqual([...new Set(acknowledged).difference(new Set(ids))], [], 'none is lost');
  assert.deepEqual(ids, [...new Set(ids)], 'none is doubled');
  assert.deepEqual(topics.alerts.map(({ message }) => message.id).sort(), ids);
  assert.deepEqual(stored.messages.map(({ id }) => id).sort(), ids);
  assert.deepEqual([total, stored.alerts.length], [ids.length, ids.length]);
}

test('kill -9 in the middle of pushes loses no acknowledged message and doubles none', () =>
  pushThroughKills({}, [5, 45]));

test('the same holds on Kafka, MariaDB and MongoDB', { skip }, async () => {
  await pushThroughKills({ ...(await onServers()), partitions: 3 }, [25]);
});

test('a second monitor on one data folder is refused, and the first goes on', async () => {
  await using monitor = await startMonitor();
  const second = await tingfeng(['start', '--data', join(dirname(monitor.file), 'data'), '--port', '0']);
  assert.equal(second.status, 1);
  assert.match(second.stderr, /Another Tingfeng is running/);
  assert.equal((await monitor.push([{ text: '还在' }])).status, 202);
});
