import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Mistake } from '../../processors/mistake.ts';
import { accepts, freePort } from './ports.ts';
import type { Server } from './server.ts';

export interface RunningServer {
  readonly url: string;
  /** Holds its data. */
  readonly folder: string;
  pid(): number;
  /** Ends its process, by default with no warning, and keeps its data. */
  kill(signal?: NodeJS.Signals): Promise<void>;
  /** Starts it again after `kill`, on the same data and port. */
  restart(): Promise<void>;
  /** Stops it and removes its data. */
  stop(): Promise<void>;
}

const START_MS = 180_000;

const children = new Set<ChildProcess>();
const folders = new Set<string>();
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

process.on('exit', () => {
  // Their data is thrown away, so there is nothing for them to save first.
  for (const child of children) child.kill('SIGKILL');
  for (const folder of folders) remove(folder);
});

export async function runServer(name: string, server: Server): Promise<RunningServer> {
  const folder = mkdtempSync(join(tmpdir(), `tingfeng-${name}-`));
  folders.add(folder);
  const port = await freePort();
  const { command, url } = await server.prepare({ folder, port });
  const output = join(folder, 'output.log');
  let child: ChildProcess;

  async function start(): Promise<void> {
    const descriptor = openSync(output, 'a');
    const started = spawn(command[0], command.slice(1), { cwd: folder, stdio: ['ignore', descriptor, descriptor] });
    closeSync(descriptor);
    child = started.once('exit', () => children.delete(started));
    children.add(child);
    child.unref();
    const deadline = Date.now() + START_MS;
    while (!(await accepts(port))) {
      if (!children.has(child) || Date.now() > deadline) {
        await kill();
        throw new Mistake('server_failed', `${name} did not start:\n${readFileSync(output, 'utf8').slice(-2000)}`);
      }
      await sleep(100);
    }
  }

  async function kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (!children.has(child)) return;
    child.ref();
    child.kill(signal);
    await once(child, 'exit');
  }

  await start();
  return {
    url,
    folder,
    pid: () => Number(child.pid),
    kill,
    restart: start,
    async stop() {
      await kill();
      remove(folder);
    },
  };
}
