import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { stripTypeScriptTypes } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { io } from 'socket.io-client';
import { MARKER } from './traffic.ts';

// The built program, and the clock as plain JavaScript: stripping types would add to the memory of every thread.
const main = fileURLToPath(import.meta.resolve('#package/dist/gateway/cli/main.js'));
const clockSource = stripTypeScriptTypes(readFileSync(new URL('./fast-clock.ts', import.meta.url), 'utf8'));
const fastClock = `data:text/javascript,${encodeURIComponent(clockSource)}`;

export interface Soaked extends AsyncDisposable {
  readonly child: ChildProcess;
  request(path: string, body?: unknown): Promise<void>;
}

/** The real `tingfeng start` on a fast clock, with a webhook that takes its alerts and a screen that shows its wall. */
export async function startSoaked(folder: string, retention: string, origin: number, speed: number): Promise<Soaked> {
  await using stack = new AsyncDisposableStack();
  const webhook = stack.use(createServer((request, response) => request.resume().on('end', () => response.end())));
  await once(webhook.listen(0, '127.0.0.1'), 'listening');
  const config = join(folder, 'tingfeng.yaml');
  const settings = {
    data: 'data',
    retention,
    links: 'offline',
    publicUrl: 'https://tingfeng.example',
    // A real second is most of an hour here.
    lagSeconds: 86_400,
    rules: [MARKER, '食堂 OR 宿舍'],
    channels: [
      {
        name: 'hook',
        type: 'webhook',
        secret: randomUUID(),
        url: `http://127.0.0.1:${(webhook.address() as AddressInfo).port}/`,
      },
    ],
    subscriptions: [{ name: 'duty', channels: ['app', 'hook'] }],
  };
  writeFileSync(config, JSON.stringify(settings));
  // A server named in the caller's environment is not ours to fill.
  const env = { PATH: process.env.PATH, SOAK_CLOCK: `${origin},${speed}` };
  const creation = [main, 'token', 'create', '--role', 'admin', '--config', config];
  const token = String(execFileSync(process.execPath, creation, { env })).trim();
  const child = spawn(process.execPath, ['--import', fastClock, main, 'start', '--config', config, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', openSync(join(folder, 'monitor.log'), 'a')],
  });
  const exited = once(child, 'exit');
  stack.defer(async () => {
    child.kill();
    await exited;
  });
  const [url] = /http:\S+/.exec(String(await Promise.race([once(child.stdout!, 'data'), exited]))) ?? [];
  if (!url) throw new Error(`The monitor did not start. See ${join(folder, 'monitor.log')}`);
  child.stdout?.resume();
  const screen = io(url, { transports: ['websocket'], auth: { token, monitor: 'all' } });
  screen.onAny((_, __, acknowledge?: () => void) => acknowledge?.());
  stack.defer(() => void screen.close());

  const running = stack.move();
  return {
    child,
    async request(path, body) {
      const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
      const answer = await fetch(url + path, { headers: { authorization: `Bearer ${token}` }, ...sent });
      const text = await answer.text();
      if (!answer.ok) throw new Error(`${path} answered ${answer.status}: ${text}`);
    },
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
