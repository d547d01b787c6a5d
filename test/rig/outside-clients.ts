import { hash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installed, run, tool } from '../../deploy/servers/tools.ts';

export const example = (path: string) => fileURLToPath(new URL(`../../deploy/examples/${path}`, import.meta.url));

/** A change to the list of libraries makes a new install. */
const nameFor = (language: string, list: string) =>
  `${language}-clients-${hash('sha1', readFileSync(list)).slice(0, 8)}`;

/** The command that runs a Python file with the example's libraries. */
export async function python() {
  const requirements = example('python/requirements.txt');
  const home = await installed(nameFor('python', requirements), async (folder) => {
    await run('python3', '-m', 'venv', folder);
    await run(join(folder, 'bin/pip'), 'install', '--quiet', '--requirement', requirements);
  });
  return [join(home, 'bin/python')];
}

/** The command that runs a Java file with the example's libraries. */
export async function java() {
  const pom = example('java/pom.xml');
  const home = await installed(nameFor('java', pom), async (folder) => {
    copyFileSync(pom, join(folder, 'pom.xml'));
    await run(tool('mvn'), '--batch-mode', '--quiet', '--file', folder, 'dependency:copy-dependencies');
  });
  const options = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '--enable-native-access=ALL-UNNAMED'];
  return [tool('java'), ...options, '-cp', join(home, 'target/dependency/*')];
}

// CI runs this file first, so that a failed download is tried again.
if (import.meta.main) await Promise.all([python(), java()]);
