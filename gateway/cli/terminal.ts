import { Mistake } from '../../processors/mistake.ts';

/** Text may quote a file or a site, which must not drive the user's terminal. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ');
}

/** Tells the user something on standard error. */
export function say(text: string): void {
  console.error(inert(text));
}

/** JSON escapes only the lower control characters, and a terminal obeys the upper ones too. */
export function printJson(value: object, indent?: number): void {
  const escaped = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  console.log(JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, escaped));
}

/** Shows how far a job has come on one line, and only to a person. Null clears it. */
export function showProgress(text: string | null): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text ?? ''}`);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The system's own errors name the path or port that it refused. One from another thread keeps only its name. */
function isMendable(error: unknown): error is Error {
  return error instanceof Mistake || (error instanceof Error && ('syscall' in error || error.name === 'UnusableFile'));
}

/** Runs a command. What the user can mend is reported with no stack, and anything else is a crash. */
export async function reportingMistakes(command: () => Promise<unknown>): Promise<void> {
  // As in `tingfeng crawl URL | head`.
  process.stdout.on('error', () => process.exit(1));
  try {
    await command();
  } catch (error) {
    if (!isMendable(error)) throw error;
    showProgress(null);
    say(error.message);
    process.exitCode = 1;
  }
}

/** Resolves at the first Ctrl-C or SIGTERM. A second one ends the process at once. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    const signals = ['SIGINT', 'SIGTERM'];
    const stop = (): void => {
      for (const signal of signals) process.off(signal, stop);
      resolve();
    };
    for (const signal of signals) process.on(signal, stop);
  });
}
