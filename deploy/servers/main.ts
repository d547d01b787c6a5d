import { Argument, Option, program } from 'commander';
import { Mistake } from '../../processors/mistake.ts';
import { everyServer, type ServerName, serverNames, servers, startKafkaCluster, startServer } from './servers.ts';

async function serve(names: ServerName[], { check, brokers }: { check?: true; brokers: string }): Promise<void> {
  // Exiting is what stops the servers and removes their data.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  const start = (name: ServerName): Promise<{ url: string }> =>
    name === 'kafka' ? startKafkaCluster(Number(brokers)) : startServer(name);
  const lines = await Promise.all(
    [...new Set(names)].map(async (name) => `export ${servers[name].variable}=${(await start(name)).url}`),
  );
  if (check) return;
  console.log(lines.join('\n'));
  console.error('Ready. Ctrl-C stops the servers and removes their data.');
  setInterval(() => {}, 3_600_000);
}

await program
  .name('npm run servers --')
  .description('Starts throwaway servers on loopback, and prints the variables that point Tingfeng at them.')
  .addArgument(
    new Argument('[servers...]', 'which to start').choices(everyServer).default(serverNames, 'all but mysql'),
  )
  .addOption(new Option('--brokers <count>', 'how many Kafka brokers').choices(['1', '3']).default('1'))
  .option('--check', 'install and start them, then stop at once')
  .action(serve)
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof Mistake) program.error(error.message);
    throw error;
  });
