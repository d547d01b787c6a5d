import { globSync } from 'node:fs';
import { test } from 'node:test';
import { run, tool } from '../deploy/servers/tools.ts';
import { newFolder } from './rig/folder.ts';
import { javaFormat, ruff } from './rig/other-linters.ts';
import { java } from './rig/outside-clients.ts';

// They need Python, a JDK and downloads, which only CI can count on.
const skip = !process.env.CI && 'set CI=true to check the Python and Java files';
const folders = ['bench', 'deploy', 'streams', 'test'];

test('the Python files are formatted and pass the linter', { skip }, async () => {
  await run(await ruff(), 'format', '--check', '--no-cache', ...folders);
  await run(await ruff(), 'check', '--no-cache', ...folders);
});

test('the Java files are formatted, and the clients compile with no warning', { skip }, async () => {
  const files = globSync(folders.map((folder) => `${folder}/**/*.java`));
  await run(
    tool('java'),
    '-jar',
    await javaFormat(),
    '--max-line-length',
    '120',
    '-n',
    '--set-exit-if-changed',
    ...files,
  );
  // The benchmark compiles its own in the same way, with libraries that no test needs.
  const clients = files.filter((file) => !file.startsWith('bench'));
  const options = ['-Xlint:all,-path,-classfile', '-Werror', '-d', newFolder(), ...(await java()).slice(-2)];
  await run('javac', ...options, ...clients);
});
