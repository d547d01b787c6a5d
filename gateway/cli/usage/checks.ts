import type { Command } from 'commander';
import { onMonitor } from './on-monitor.ts';

const letters = (): Promise<typeof import('../dead-letters.ts')> => import('../dead-letters.ts');

function choosingLetters(command: Command): Command {
  return command
    .option('--stage <name>', 'only those that this stage gave up on')
    .option('--key <key>', 'only records with this key')
    .option('--since <time>', 'only those that failed then or later')
    .option('--until <time>', 'only those that failed before then');
}

export function addCheckCommands(program: Command): void {
  onMonitor(program, 'doctor', 'check the settings, the servers and the running monitor, and change nothing')
    .option('--json', 'print one JSON object')
    .option('--strict', 'fail on a warning too')
    .action(async (options) => (await import('../doctor.ts')).doctor(options));

  const dead = program.command('dead-letters').description('see to records that could not be processed');
  choosingLetters(onMonitor(dead, 'list', 'print those that are waiting, as JSON Lines'))
    .option('--all', 'also those that were replayed or dismissed')
    .action(async (options) => (await letters()).list(options));
  onMonitor(dead, 'show <id>', 'print one, with its record decoded').action(async (id, options) =>
    (await letters()).show(id, options),
  );
  for (const [usage, outcome, summary] of [
    ['replay [id...]', 'replayed', 'have them processed again, where that is safe'],
    ['dismiss [id...]', 'dismissed', 'mark them as needing nothing more'],
  ] as const) {
    const command = choosingLetters(onMonitor(dead, usage, summary))
      .option('--all', 'all that are waiting')
      .option('--dry-run', 'only say what would be done')
      .action(async (ids, options) => (await letters()).settle(outcome, ids, options));
    if (outcome === 'replayed')
      command.option('--value <file>', 'a mended JSON message for one letter from inbound, or - for standard input');
  }
}
