import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { newFolder } from './folder.ts';

const main = fileURLToPath(new URL('../../gateway/cli/main.ts', import.meta.url));

export interface CommandOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  script?: string;
}

/** Starts the real command in an empty folder, with none of the tester's own settings. */
export function launch(args: string[], { env, cwd = newFolder(), input, script = main }: CommandOptions = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('TINGFENG_'));
  const child = spawn(process.execPath, [script, ...args], { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.end(input);
  const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  return {
    output,
    ended,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
    /** Resolves to the first match in its standard output. */
    printed(pattern: RegExp) {
      return new Promise<string>((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(output.stdout);
          if (match) resolve(match[0]);
        };
        child.stdout.on('data', look);
        look();
        ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output.stderr}`)));
      });
    },
  };
}

/** Runs the command to its end. */
export function tingfeng(args: string[], options?: CommandOptions) {
  return launch(args, options).ended;
}

export function jsonLines(text: string) {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}
