import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { seeded } from '../../streams/training/random.ts';
import { eventually, startMonitor } from '../rig/monitor.ts';
import { onServers, whyNotOnServers } from '../rig/results.ts';
import { webServer } from '../rig/web-server.ts';

const KILLS = Number(process.env.TINGFENG_TEST_KILLS ?? 3);
const skip = await whyNotOnServers();

/** Two receivers that fail at random, and a monitor that is killed at random while it is pushed to. */
async function deliverThroughFaults(config: object, kills: number) {
  const random = seeded(5);
  let life = 0;
  let isFaulty = true;
  const posts = [];
  await using hooks = await webServer(async (request, response) => {
    const post = {
      channel: request.url,
      key: request.headers['idempotency-key'],
      life,
      taken: false,
      unanswered: false,
    };
    const body = await json(request).catch(() => null);
    if (!body) return;
    const luck = isFaulty ? random() : 1;
    posts.push(
      Object.assign(post, {
        ids: body.data.alerts.map(({ subject }) => subject),
        taken: luck >= 0.15,
        unanswered: luck >= 0.15 && luck < 0.25,
      }),
    );
    await sleep(random() * 30);
    if (post.unanswered) request.socket.destroy();
    else response.writeHead(post.taken ? 200 : 500).end();
  });
  const channels = ['a', 'b'].map((name) => ({
    name,
    type: 'webhook',
    url: `${hooks.origin}/${name}`,
    secret: 'shared',
  }));
  await using monitor = await startMonitor({
    rules: ['涨价'],
    channels,
    subscriptions: [{ name: 's', channels: ['a', 'b'], faults: false }],
    ...config,
  });

  const acknowledged: string[] = [];
  for (let pushes = 0; life < kills;) {
    const killAt = posts.length + 5 + Math.floor(random() * 10);
    const killing = eventually(() => assert.ok(posts.length >= killAt)).then(() => monitor.stop('SIGKILL'));
    for (;;) {
      const ids = [0, 1, 2].map((index) => `${pushes}-${index}`);
      pushes++;
      const answer = await monitor.push(ids.map((id) => ({ id, text: `${id} 涨价了` }))).catch(() => null);
      if (!answer) break;
      if (answer.status === 202) acknowledged.push(...ids);
      await sleep(50);
    }
    await killing;
    // All that the dead process sent belongs to its life.
    await eventually(async () => assert.equal(await promisify(hooks.server.getConnections.bind(hooks.server))(), 0));
    life++;
    await monitor.resume();
  }
  isFaulty = false;

  for (const channel of ['/a', '/b']) {
    const all = () => posts.filter((post) => post.channel === channel);
    const taken = () => all().filter((post) => post.taken);
    await eventually(() =>
      assert.deepEqual(new Set(acknowledged).difference(new Set(taken().flatMap(({ ids }) => ids))), new Set()),
    );

    const idsByKey = new Map(all().map(({ key, ids }) => [key, ids]));
    for (const { key, ids } of all())
      assert.deepEqual(ids, idsByKey.get(key), 'a key always stands for the same alerts');
    const everyId = [...idsByKey.values()].flat();
    assert.equal(new Set(everyId).size, everyId.length, 'no alert comes under two keys');

    for (const [at, post] of taken().entries()) {
      if (!taken().some(({ key }, later) => later > at && key === post.key)) continue;
      // A channel sends one at a time, so only the last of a process's life can have been under way when it died.
      const wasCutShort = post === all().findLast(({ life }) => life === post.life) && post.life < kills;
      assert.ok(post.unanswered || wasCutShort, `${post.key} was answered, and sent again`);
    }
  }
}

test('through kills and failing receivers each alert arrives, and only a doubtful send is repeated', () =>
  deliverThroughFaults({}, KILLS));

test('the same holds on Kafka', { skip }, async () => {
  await deliverThroughFaults({ ...(await onServers()), partitions: 2 }, Math.ceil(KILLS / 3));
});
