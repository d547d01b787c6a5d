import type { Command } from 'commander';

/** A command that works on one monitor's data. */
export function onMonitor(parent: Command, usage: string, summary: string): Command {
  return parent
    .command(usage)
    .description(summary)
    .option('--data <dir>', 'the data folder (default: tingfeng-data)')
    .option('--config <file>', 'the YAML settings (default: tingfeng.yaml, if there is one)');
}
