import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { signInLink } from '../../gateway/cli/accounts.ts';
import { reportingMistakes, untilStopped } from '../../gateway/cli/terminal.ts';
import { startMonitor } from '../../gateway/monitor.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';
import { demoRules, startDemoForum } from './forum.ts';

// The demo reads no settings and keeps its data in a folder of its own, so it never mixes with a user's.
await reportingMistakes(async () => {
  const { port } = parseArgs({ options: { port: { type: 'string', default: '0' } } }).values;
  const stopped = untilStopped();
  await using stack = new AsyncDisposableStack();
  const { path: data } = stack.use(mkdtempDisposableSync(join(tmpdir(), 'tingfeng-demo-')));
  const forum = stack.adopt(await startDemoForum({}), (it) => it.close());
  const sources = [{ name: '演示论坛', url: forum.url, everySeconds: 2 }];
  const settings = settingsFrom({ data, port, sources, rules: demoRules, links: 'offline' });
  const url = stack.use(await startMonitor(settings, { demo: true })).url as string;

  console.log(`
Tingfeng is watching a made-up demo forum. Ctrl-C stops it and deletes its data.

  The live wall   ${await signInLink(settings, 'admin', url)}
  The forum       ${forum.url}

The link signs in once. For another: npx tingfeng user link --data ${data} --port ${new URL(url).port}
`);
  await stopped;
});
