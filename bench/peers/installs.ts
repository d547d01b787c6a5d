import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installed, run, tool } from '../../deploy/servers/tools.ts';

export type Command = readonly [string, ...string[]];

const here = (...path: string[]): string => join(import.meta.dirname, ...path);
const read = (file: string): string => readFileSync(file, 'utf8').trim();
export const root = here('..', '..');

/** Of all that this run has used. */
export const versions = new Set([`Node ${process.versions.node}`]);

/** A folder that is filled anew whenever the list of packages changes. */
function installedFrom(list: string, kind: string, install: (folder: string) => Promise<void>): Promise<string> {
  return installed(`peers-${kind}-${hash('sha256', read(list)).slice(0, 12)}`, install);
}

export async function python(script: string): Promise<Command> {
  const requirements = here('python', 'requirements.txt');
  const home = await installedFrom(requirements, 'python', async (folder) => {
    await run(`python${read(here('python', '.python-version'))}`, '-m', 'venv', folder);
    await run(join(folder, 'bin', 'pip'), 'install', '--requirement', requirements);
  });
  const program = join(home, 'bin', 'python');
  versions.add(String(execFileSync(program, ['--version'])).trim());
  for (const line of read(requirements).split('\n')) versions.add(line.replace('==', ' '));
  return [program, '-X', `pycache_prefix=${join(home, 'bytecode')}`, here('python', script)];
}

/** The class path of the Java peers. They are compiled beforehand, so that no compiler counts towards their memory. */
export async function javaClasses(folder: string): Promise<string> {
  const pom = here('java', 'pom.xml');
  const home = await installedFrom(pom, 'java', async (cache) => {
    copyFileSync(pom, join(cache, 'pom.xml'));
    await run(tool('mvn'), '--batch-mode', '--quiet', '--file', cache, 'dependency:copy-dependencies');
  });
  const jars = join(home, 'target', 'dependency', '*');
  const sources = ['--source-path', here('java'), here('java', 'Main.java')];
  await run(
    'javac',
    '--release',
    '25',
    '-Xlint:all,-classfile,-path',
    '-Werror',
    '-cp',
    jars,
    '-d',
    folder,
    ...sources,
  );
  versions.add(
    String(execFileSync(tool('java'), ['--version']))
      .split(/\s/, 2)
      .join(' '),
  );
  for (const [, name, version] of read(pom).matchAll(/<artifactId>(kafka-streams|avro)<.*?<version>(.*?)</gs))
    versions.add(`${name} ${version}`);
  return `${folder}:${jars}`;
}

function built(source: string): string {
  const file = join(root, 'dist', relative(root, source)).replace(/\.ts$/, '.js');
  if (!existsSync(file)) throw new Error(`There is no ${file}. Run npm run build.`);
  return file;
}

export function tingfeng(): Command {
  return [process.execPath, built(join(root, 'gateway', 'cli', 'main.ts'))];
}

/** A program of `ours/`, as JavaScript that imports the built product, since that is what users run. */
export function ourProgram(name: string, folder: string): Command {
  const code = stripTypeScriptTypes(read(here('ours', `${name}.ts`))).replace(
    /(?<=from ')\.\.\/.+\.ts(?=')/g,
    (path) => pathToFileURL(built(here('ours', path))).href,
  );
  const file = join(folder, `${name}.mjs`);
  writeFileSync(file, code);
  return [process.execPath, file];
}
