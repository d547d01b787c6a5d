import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { launch, tingfeng } from './command.ts';
import { newFile } from './folder.ts';

/**
 * A real `tingfeng start` in a process of its own, on a new data folder and a free port. `config` is what its YAML
 * file holds. Unless that says so, it requests no cited link. Use it with `await using`, or call `stop`.
 */
export async function startMonitor(config: object = {}) {
  const file = newFile('tingfeng.yaml', stringify({ data: 'data', links: 'offline', ...config }));

  /** Runs another command on the same settings, and returns what it printed. */
  async function command(args: string[], input?: string) {
    const { status, stdout, stderr } = await tingfeng([...args, '--config', file], { input });
    assert.equal(status, 0, stderr);
    return stdout.trim();
  }

  let running = launch(['start', '--config', file, '--port', '0']);
  const [url, token] = await Promise.all([
    running.printed(/http:\S+/),
    command(['token', 'create', '--role', 'admin']),
  ]).catch(async (error) => {
    await running.stop('SIGKILL');
    throw error;
  });
  const { port } = new URL(url);

  /** A request as the admin, unless its headers say otherwise. */
  function request(path: string, init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {}) {
    return fetch(url + path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } });
  }

  return {
    url,
    token,
    file,
    command,
    request,
    output: () => running.output,
    signInLink: (role = 'admin') => command(['user', 'link', '--role', role, '--port', port]),
    push: (messages: unknown) =>
      request('/api/v1/messages', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(messages),
      }),
    search: async (query = '', limit = 50) =>
      (await request(`/api/v1/messages?${new URLSearchParams({ q: query, limit: String(limit) })}`)).json(),
    stop: (signal?: NodeJS.Signals) => running.stop(signal),
    /** Starts it again after `stop`, on the same folder and port. */
    async resume() {
      running = launch(['start', '--config', file, '--port', port]);
      await running.printed(/http:\S+/);
    },
    async [Symbol.asyncDispose]() {
      await running.stop('SIGKILL');
    },
  };
}

/** Repeats a check until it passes, and fails with its last error if it never does. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + 120_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
