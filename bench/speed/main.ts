import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { realisticRules } from '../rules/rules.ts';
import { alertsUnderLoad } from './alerts.ts';
import { cost, during, say, spread } from './figures.ts';
import { ROWS, realMessages } from './messages.ts';
import { run, type Started, start } from './program.ts';
import { bursts, manyScreens } from './wall.ts';

// Times each way in, on a small and a large input. TINGFENG_LOG and its like move `start` and `import` to servers.
const [data, ...only] = process.argv.slice(2);
if (!data) throw new Error('Usage: npm run bench -- DATA_FOLDER [analyze] [import] [alerts] [wall] [monitor]');
using scratch = mkdtempDisposableSync(join(tmpdir(), 'tingfeng-bench-'));

const stream = (name: string): string => join(data, 'streams', `${name}.jsonl.gz`);
const message = realMessages(data);

function configNamed(name: string, more: object = {}): string {
  const file = join(scratch.path, `${name}.yaml`);
  writeFileSync(
    file,
    JSON.stringify({ data: name, prefix: `bench${Date.now()}.`, links: 'offline', rules: ['蜂鸣试验'], ...more }),
  );
  return file;
}

/** From sending a push to its alert arriving on a websocket. */
async function alertDelays(monitor: Started, count: number): Promise<number[]> {
  const socket = io(monitor.url, { transports: ['websocket'], auth: { token: monitor.token, monitor: 'all' } });
  let awaited = { marker: '', arrival: Promise.withResolvers<void>() };
  socket.onAny((_, event: { alerts?: unknown }, acknowledge: () => void) => {
    acknowledge();
    if (JSON.stringify(event.alerts ?? []).includes(awaited.marker)) awaited.arrival.resolve();
  });
  await awaited.arrival.promise;
  const delays: number[] = [];
  for (let index = 0; index < count; index++) {
    await sleep(300 + (index % 10) * 17);
    awaited = { marker: `第${index}次`, arrival: Promise.withResolvers() };
    const began = performance.now();
    await monitor.request('/api/v1/messages', [{ text: `${awaited.marker}蜂鸣试验` }]);
    await awaited.arrival.promise;
    delays.push(performance.now() - began);
  }
  socket.close();
  return delays;
}

/** The longest that the gateway's own thread was held since the last call. */
async function longestHold({ url, token }: Started): Promise<string> {
  const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  const seconds = /event_loop_delay_seconds\{thread="main"\} (\S+)/.exec(metrics)?.[1];
  return `held for up to ${Math.round(1000 * Number(seconds))} ms`;
}

const benchmarks: Record<string, () => Promise<void>> = {
  async analyze() {
    for (const name of ['campus', 'cascades', 'ptt']) {
      say(`analyze ${name}`, cost(await run('analyze', stream(name), '--out', join(scratch.path, 'out'))));
    }
  },

  async import() {
    for (const count of [100_000, 1_000_000]) {
      const file = join(scratch.path, `${count}.jsonl`);
      for (let from = 0; from < count; from += 10_000) {
        const lines = Array.from({ length: 10_000 }, (_, index) => `${JSON.stringify(message(from + index))}\n`);
        writeFileSync(file, lines.join(''), { flag: 'a' });
      }
      say(
        `import ${count} rows, monitor stopped`,
        cost(await run('import', file, '--config', configNamed(`i${count}`))),
      );
    }
  },

  async alerts() {
    // From all over both streams, so that the mix of lengths is the same throughout.
    const messages = Array.from({ length: 70_000 }, (_, index) => ({
      ...message((index * 7919) % ROWS),
      id: `${index}`,
    }));
    for (const count of [10, 10_000]) {
      const rules = realisticRules(messages.slice(-20_000), count);
      await using monitor = await start(
        configNamed(`alerts${count}`, { rules, subscriptions: [{ name: 'duty', faults: false }] }),
      );
      say(`${count} rules, 1,000 messages a second`, ...(await alertsUnderLoad(monitor, messages)));
    }
  },

  async wall() {
    {
      await using monitor = await start(configNamed('bursts'));
      say('a burst, until it is a hotspot on the wall', await bursts(monitor, message));
    }
    for (const count of [200, 2000]) {
      await using monitor = await start(configNamed(`screens${count}`));
      say(`push to alert on each of ${count} screens`, ...(await manyScreens(monitor, count, message)));
    }
  },

  async monitor() {
    await using monitor = await start(configNamed('monitor'));
    say('start, until ready', `${monitor.readySeconds.toFixed(1)} s`);
    const DELAYS = 100;
    say('push to websocket alert, quiet', spread(await alertDelays(monitor, DELAYS)));
    // V8 gives memory back only after some seconds of quiet.
    await sleep(20_000);
    const idle = await during(monitor, () => sleep(20_000));
    say(
      'idle',
      `${((100 * idle.cpuSeconds) / idle.seconds).toFixed(1)}% of a core`,
      `${Math.round(idle.megabytes)} MB`,
    );

    let sent = 0;
    for (const count of [20_000, 200_000]) {
      await longestHold(monitor);
      const usage = await during(monitor, async () => {
        for (const end = sent + count; sent < end; sent += 500) {
          await monitor.request(
            '/api/v1/messages',
            Array.from({ length: 500 }, (_, index) => message(sent + index)),
          );
        }
        while ((await monitor.request('/api/v1/messages?limit=1')).total < sent + DELAYS) await sleep(200);
      });
      say(
        `push ${count}, until all are searchable`,
        `${Math.round(count / usage.seconds)} a second`,
        cost(usage),
        await longestHold(monitor),
      );

      const times: number[] = [];
      for (const query of Array(20)
        .fill(['大学', '的', '支付 AND 信用卡 NOT 回馈', '优惠 sentiment:negative', '街口 NEAR/10 支付'])
        .flat()) {
        const began = performance.now();
        await monitor.request(`/api/v1/messages?q=${encodeURIComponent(query)}`);
        times.push(performance.now() - began);
      }
      say(`search ${sent} messages`, spread(times));
    }
  },
};

for (const [name, benchmark] of Object.entries(benchmarks))
  if (only.length === 0 || only.includes(name)) await benchmark();
