import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { stringify } from 'yaml';
import { launch, tingfeng } from './command.ts';
import { newFile } from './folder.ts';

export const configOf = (settings: object) =>
  newFile('tingfeng.yaml', stringify({ data: 'data', links: 'offline', ...settings }));

/** Runs a command that must succeed, and returns what it said. */
export async function succeeds(...args: string[]) {
  const { status, stderr } = await tingfeng(args);
  assert.equal(status, 0, stderr);
  return stderr;
}

export async function refuses(reason: RegExp, ...args: string[]) {
  const { status, stderr } = await tingfeng(args);
  assert.match(stderr, reason);
  assert.doesNotMatch(stderr, /\n\s+at /);
  assert.equal(status, 1);
}

/** Starts a monitor on data that it has been given, and asks it with a token from before. Use it with `await using`. */
export async function startOn(config: string, token: string) {
  const running = launch(['start', '--config', config, '--port', '0']);
  const url = await running.printed(/http:\S+/);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  async function ask(path: string, body?: unknown) {
    const sent = body && { method: 'POST', body: JSON.stringify(body) };
    const answer = await fetch(new URL(path, `${url}/api/v1/`), { headers, ...sent });
    assert.ok(answer.ok, `${path}: ${answer.status}`);
    return answer.headers.get('content-type').includes('json') ? answer.json() : answer.text();
  }
  return {
    ask,
    search: (q = '') => ask(`messages?${new URLSearchParams({ q, limit: '100' })}`),
    stop: () => running.stop(),
    [Symbol.asyncDispose]: () => running.stop('SIGKILL'),
  };
}

/** A checksum of every file in a folder. */
export function filesUnder(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, hash('sha256', readFileSync(path))]));
}

/** Every row of every table of a SQLite file, in one order. */
export function rowsOf(file: string) {
  using db = new DatabaseSync(file);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const rowsIn = (name) => db.prepare(`SELECT * FROM "${name}"`, { readBigInts: true }).all();
  const spelled = (row) => JSON.stringify(row, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  return Object.fromEntries(tables.map(({ name }) => [name, rowsIn(name).map(spelled).sort()]));
}
