import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { Mistake } from '../../processors/mistake.ts';

const howToInstall = {
  java: 'Install Java 25, from https://adoptium.net or your package manager.',
  mvn: 'Install Maven: apt install maven',
  mariadbd: 'Install MariaDB: apt install mariadb-server-core mariadb-client-core',
  'mariadb-install-db': 'Install MariaDB: apt install mariadb-server-core mariadb-client-core',
  micromamba: 'Install micromamba: https://mamba.readthedocs.io',
  'qemu-x86_64': 'Install QEMU: apt install qemu-user',
};

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tingfeng', 'servers');

/** The full path of a program. Debian keeps servers in /usr/sbin, which only root has on its path. */
export function tool(name: keyof typeof howToInstall): string {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), '/usr/sbin'];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Mistake('missing_tool', `${name} is not on the path. ${howToInstall[name]}`);
  return path;
}

export async function run(program: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(program, args, { maxBuffer: Infinity }).catch((error: Error & { stdout: string }) => {
    throw new Mistake('tool_failed', `${error.message}${error.stdout.slice(-2000)}`);
  });
}

/** A folder in the cache, which `install` fills the first time. An install that was cut short is never used. */
export async function installed(name: string, install: (folder: string) => Promise<void>): Promise<string> {
  const finished = join(cache, name);
  if (existsSync(finished)) return finished;
  console.error(`Installing ${name} into ${cache}`);
  await mkdir(cache, { recursive: true });
  const attempt = await mkdtemp(`${finished}.`);
  try {
    await install(attempt);
    // Linked, since a conda environment cannot be moved.
    await symlink(attempt, finished);
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    // Another run may have got there first.
    if (!existsSync(finished)) throw error;
  }
  return finished;
}
