import { join } from 'node:path';
import { installed, run, tool } from '../../deploy/servers/tools.ts';

const [RUFF, JAVA_FORMAT] = ['0.17.9', '2.0.0'];

export async function ruff() {
  const home = await installed(`ruff-${RUFF}`, async (folder) => {
    await run('python3', '-m', 'venv', folder);
    await run(join(folder, 'bin/pip'), 'install', '--quiet', `ruff==${RUFF}`);
  });
  return join(home, 'bin/ruff');
}

export async function javaFormat() {
  const artifact = `-Dartifact=com.google.googlejavaformat:google-java-format:${JAVA_FORMAT}:jar:all-deps`;
  const home = await installed(`google-java-format-${JAVA_FORMAT}`, (folder) =>
    run(tool('mvn'), '--batch-mode', '--quiet', 'dependency:copy', artifact, `-DoutputDirectory=${folder}`),
  );
  return join(home, `google-java-format-${JAVA_FORMAT}-all-deps.jar`);
}

// CI runs this file first, so that a failed download is tried again.
if (import.meta.main) await Promise.all([ruff(), javaFormat()]);
