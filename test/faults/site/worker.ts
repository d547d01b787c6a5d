import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { run } from '../../../deploy/servers/tools.ts';
import { waitUntil } from './wait.ts';

const main = fileURLToPath(new URL('../../../gateway/cli/main.ts', import.meta.url));
const alive = new Set<ChildProcess>();
process.prependListener('exit', () => {
  for (const child of alive) child.kill('SIGKILL');
});

export interface WorkerPlan {
  name: string;
  roles: string[];
  config: string;
  data: string;
  port: number;
  logFile: string;
  env?: Record<string, string>;
}

/** A real `tingfeng start`, with the supervisor that it should have: if it ends by itself, it is started again. */
export class Worker {
  readonly plan: WorkerPlan;
  /** Its last words, each time that it ended by itself after it was ready. */
  readonly crashes: string[] = [];
  #child: ChildProcess | undefined;
  #ready = false;
  #said = '';

  constructor(plan: WorkerPlan) {
    this.plan = plan;
  }

  get pid() {
    return this.#child?.pid;
  }

  get url() {
    return `http://127.0.0.1:${this.plan.port}`;
  }

  has(role: string) {
    return this.plan.roles.includes(role);
  }

  async start() {
    this.#spawn();
    await waitUntil(`${this.plan.name} is ready`, () => this.#ready).catch((error) => {
      throw new Error(`${error.message}:\n${this.#said.slice(-2000)}`);
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.#child;
    this.#child = undefined;
    if (!child) return;
    child.kill(signal);
    await waitUntil(`${this.plan.name} has ended`, () => !alive.has(child));
  }

  signal(signal: NodeJS.Signals) {
    this.#child?.kill(signal);
  }

  /** Resolves when it logs this, from now on. */
  logs(pattern: RegExp) {
    this.#said = '';
    return waitUntil(`${this.plan.name} logs ${pattern}`, () => pattern.test(this.#said));
  }

  /** At 0, every write to a file fails, as on a full disk. Only the soft limit moves, so it needs no root. */
  limitFiles(bytes: 0 | 'unlimited') {
    return run('prlimit', `--pid=${this.pid}`, `--fsize=${bytes}:`);
  }

  residentMegabytes() {
    return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${this.pid}/status`, 'utf8'))?.[1]) / 1024;
  }

  #spawn() {
    const { roles, config, data, port, logFile, env } = this.plan;
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('TINGFENG_'));
    const options = ['--config', config, '--data', data, '--port', `${port}`, '--roles', roles.join()];
    const child = spawn(process.execPath, [main, 'start', ...options], {
      env: { ...Object.fromEntries(inherited), ...env },
    });
    alive.add(child);
    [this.#child, this.#ready] = [child, false];
    child.stdout.setEncoding('utf8').on('data', (text) => (this.#ready ||= text.includes('Tingfeng is')));
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#said = this.#said.slice(-100_000) + text;
      appendFileSync(logFile, text);
    });
    once(child, 'close').then(() => {
      alive.delete(child);
      if (this.#child !== child) return;
      if (this.#ready) this.crashes.push(this.#said.slice(-1000));
      this.#spawn();
    });
  }
}
