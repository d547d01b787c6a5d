import type { Command } from 'commander';
import { onMonitor } from './on-monitor.ts';

const commands = (): Promise<typeof import('../topics.ts')> => import('../topics.ts');

export function addKafkaCommands(program: Command): void {
  const topics = program.command('topics').description("look after a monitor's Kafka topics");
  onMonitor(topics, 'create', 'create those that are missing, and register their schemas').action(async (options) =>
    (await commands()).create(options),
  );
  onMonitor(topics, 'check', 'report what is wrong with them, and fail if any of it is a fault').action(
    async (options) => (await commands()).check(options),
  );
  onMonitor(topics, 'apply', 'give those that exist the settings that the check wants')
    .option('--retention', 'set their retention too, which may erase old records')
    .action(async (options) => (await commands()).apply(options));
}
