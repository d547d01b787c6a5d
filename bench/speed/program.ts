import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** What users run, and not the TypeScript that it is built from. */
const main = fileURLToPath(import.meta.resolve('#package/dist/gateway/cli/main.js'));
const CLOCK_TICKS_A_SECOND = 100;

export interface Usage {
  readonly cpuSeconds: number;
  readonly megabytes: number;
  readonly peakMegabytes: number;
}

/** From Linux's /proc. Null once the process has ended. */
export function usageOf({ pid }: ChildProcess): Usage | null {
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const megabytes = (field: string): number => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
    const cpuSeconds = (Number(user) + Number(system)) / CLOCK_TICKS_A_SECOND;
    return megabytes('VmRSS') ? { cpuSeconds, megabytes: megabytes('VmRSS'), peakMegabytes: megabytes('VmHWM') } : null;
  } catch {
    return null;
  }
}

/** Runs a command to its end. */
export async function run(...args: string[]): Promise<Usage & { seconds: number }> {
  const began = performance.now();
  const child = spawn(process.execPath, [main, ...args], { stdio: 'ignore' });
  let usage: Usage = { cpuSeconds: 0, megabytes: 0, peakMegabytes: 0 };
  for (; child.exitCode === null && child.signalCode === null; await sleep(10)) usage = usageOf(child) ?? usage;
  if (child.exitCode !== 0) throw new Error(`tingfeng ${args.join(' ')} failed`);
  return { ...usage, seconds: (performance.now() - began) / 1000 };
}

export interface Started extends AsyncDisposable {
  readonly child: ChildProcess;
  readonly url: string;
  readonly token: string;
  readonly readySeconds: number;
  request(path: string, body?: unknown): Promise<{ total: number }>;
}

export async function start(config: string): Promise<Started> {
  const began = performance.now();
  const child = spawn(process.execPath, [main, 'start', '--config', config, '--port', '0'], { stdio: 'pipe' });
  child.stderr.resume();
  const [url = ''] = /http:\S+/.exec(String(await once(child.stdout, 'data'))) ?? [];
  const readySeconds = (performance.now() - began) / 1000;
  const token = String(
    execFileSync(process.execPath, [main, 'token', 'create', '--role', 'admin', '--config', config]),
  ).trim();
  return {
    child,
    url,
    token,
    readySeconds,
    async request(path, body) {
      const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
      const answer = await fetch(url + path, { headers: { authorization: `Bearer ${token}` }, ...sent });
      if (!answer.ok) throw new Error(await answer.text());
      return (await answer.json()) as { total: number };
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
