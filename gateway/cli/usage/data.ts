import type { Command } from 'commander';
import { onMonitor } from './on-monitor.ts';

export function addDataCommands(program: Command): void {
  onMonitor(program, 'backup <dir>', "copy a monitor's data into a new folder")
    .option('--no-archive', 'leave out the archived pages')
    .action(async (folder, options) => (await import('../backup.ts')).takeBackup(folder, options));

  onMonitor(program, 'restore <dir>', 'fill a new data folder, and any servers that the settings name, from a backup')
    .option('--check', 'only verify the backup')
    .action(async (folder, options) => (await import('../backup.ts')).restoreBackup(folder, options));

  onMonitor(program, 'move [from]', "copy a stopped monitor's data folder to the servers that the settings name")
    .option('--archive-from <dir>', 'where its archive is, if not in its data folder')
    .action(async (from, options) => (await import('../move.ts')).moveMonitor(from, options));
}
