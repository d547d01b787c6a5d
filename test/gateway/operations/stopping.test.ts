import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { test } from 'node:test';
import { jsonLines, launch } from '../../rig/command.ts';
import { eventually } from '../../rig/monitor.ts';

/** A worker whose broker takes its connection and never answers, after the first SIGTERM. */
async function stuckWorker(t) {
  const silent = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const env = { TINGFENG_LOG: `kafka://127.0.0.1:${(silent.address() as AddressInfo).port}` };
  const worker = launch(['start', '--roles', 'sinks', '--port', '0'], { env });
  t.after(() => Promise.all([worker.stop('SIGKILL'), once(silent.close(), 'close')]));
  await once(silent, 'connection');
  const { statusUrl } = await eventually(() => JSON.parse(worker.output.stderr.split('\n')[0]));
  const response = await fetch(`${statusUrl}/healthz`);
  assert.deepEqual([response.status, await response.json()], [503, { status: 'starting' }]);
  void worker.stop();
  await eventually(() => assert.match(worker.output.stderr, /"Stopping"/));
  return worker;
}

test('a server that never answers does not keep a process from stopping', { concurrency: true }, async (t) => {
  await Promise.all([
    t.test('it stops waiting by itself', async (t) => {
      const { status, stderr } = await (await stuckWorker(t)).ended;
      assert.equal(status, 0);
      assert.match(jsonLines(stderr).at(-1).msg, /without waiting/);
    }),
    t.test('a second signal ends it before that', async (t) => {
      const { status, stderr } = await (await stuckWorker(t)).stop();
      assert.equal(status, null);
      assert.doesNotMatch(stderr, /without waiting/);
    }),
  ]);
});
