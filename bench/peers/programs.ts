import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { usageOf } from '../speed/program.ts';
import type { Command } from './installs.ts';

const CLOCK_TICKS_A_SECOND = 100;
const PATIENCE_MS = 20 * 60_000;

// A variable of the caller's could point our side at a real monitor's servers.
const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('TINGFENG_'))),
  ORT_DISABLE_TELEMETRY: '1',
};

/** Of the children that have ended, with all their threads and their own children. */
function cpuOfEndedChildren(pid: number | 'self'): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(13, 15) ?? [];
  return (Number(user) + Number(system)) / CLOCK_TICKS_A_SECOND;
}

/** A contestant's process. */
export class Program implements AsyncDisposable {
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #printed: Promise<string>;
  #complaints = '';

  constructor([program, ...args]: Command, folder: string) {
    const child = spawn(program, args, { cwd: folder, env: environment });
    const kill = (): boolean => child.kill('SIGKILL');
    process.prependListener('exit', kill);
    child.stderr.on('data', (chunk) => (this.#complaints = (this.#complaints + String(chunk)).slice(-4000)));
    this.#child = child;
    this.#printed = text(child.stdout);
    this.#closed = once(child, 'close').finally(() => process.off('exit', kill));
  }

  /** So far, with all its threads and any children that have ended. */
  usage(): { cpuSeconds: number; peakMegabytes: number } {
    const usage = usageOf(this.#child);
    if (!usage) throw this.#failure('ended early');
    return { ...usage, cpuSeconds: usage.cpuSeconds + cpuOfEndedChildren(this.#child.pid as number) };
  }

  async until(done: () => boolean | Promise<boolean>, everyMs = 100): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; !(await done()); await sleep(everyMs)) {
      if (!usageOf(this.#child)) throw this.#failure('ended early');
      if (Date.now() > deadline) throw this.#failure('did not finish');
    }
  }

  /** Keeps it still while its input is written, so that it wakes to a backlog and never waits for the writer. */
  async heldDuring(work: () => Promise<void>): Promise<void> {
    this.#child.kill('SIGSTOP');
    await work();
    this.#child.kill('SIGCONT');
  }

  /** Closes its input, waits for it to end, and gives what it printed. */
  async finish(): Promise<string> {
    this.#child.stdin?.end();
    await this.#closed;
    if (this.#child.exitCode !== 0) throw this.#failure('failed');
    return this.#printed;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#closed;
  }

  #failure(what: string): Error {
    return new Error(`${this.#child.spawnargs.join(' ')} ${what}:\n${this.#complaints}`);
  }
}

/** Runs a command to its end. Nothing else that this process started may end meanwhile. */
export async function runToEnd(command: Command, folder: string): Promise<{ cpuSeconds: number; printed: string }> {
  const before = cpuOfEndedChildren('self');
  const printed = await new Program(command, folder).finish();
  return { cpuSeconds: cpuOfEndedChildren('self') - before, printed };
}

export function jsonLines<Row>(printed: string): Row[] {
  return printed.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Row] : []));
}
