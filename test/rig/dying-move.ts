import { move } from '../../streams/moving/move.ts';
import { loadSettings } from '../../streams/settings/load-settings.ts';

// A move that is killed once it has copied some records, which the command gives no moment to aim at.
const [data, config] = process.argv.slice(2);
await move({ data }, loadSettings({ config }), (_, { 'state value': values }) => {
  if (values > 0) process.kill(process.pid, 'SIGKILL');
});
