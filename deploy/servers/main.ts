import { Argument, program } from 'commander';
import { Mistake } from '../../processors/mistake.ts';
import { type ServerName, serverNames, servers, startServer } from './servers.ts';

async function serve(names: ServerName[], { check }: { check?: true }): Promise<void> {
  // Exiting is what stops the servers and removes their data.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  const lines = await Promise.all(
    [...new Set(names)].map(async (name) => `export ${servers[name].variable}=${(await startServer(name)).url}`),
  );
  if (check) return;
  console.log(lines.join('\n'));
  console.error('Ready. Ctrl-C stops the servers and removes their data.');
  setInterval(() => {}, 3_600_000);
}

await program
  .name('npm run servers --')
  .description('Starts throwaway servers on loopback, and prints the variables that point Tingfeng at them.')
  .addArgument(new Argument('[servers...]', 'which to start').choices(serverNames).default(serverNames, 'all'))
  .option('--check', 'install and start them, then stop at once')
  .action(serve)
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof Mistake) program.error(error.message);
    throw error;
  });
