import type { Command } from 'commander';

export function addKafkaCommands(_program: Command): void {}
