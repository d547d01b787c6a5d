import { text } from 'node:stream/consumers';
import { Inbox } from '../../../processors/hotspots/inbox.ts';
import { Shelves } from '../../../processors/hotspots/shelf.ts';
import { Window } from '../../../processors/hotspots/window.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { resourcesOf } from '../../../streams/resources.ts';
import { loadSettings } from '../../../streams/settings/load-settings.ts';
import { runStages } from '../../../streams/tasks/run-stages.ts';
import { stage } from '../../../streams/tasks/stage.ts';
import { snapshotOf } from '../../../topics/control.ts';
import { digests } from '../../../topics/digests.ts';

// The hotspots stage as far as its co-word matrix. When its input closes, it prints the counts.
let latest: Window | undefined;

const counting = stage({
  name: 'co-words',
  role: 'hotspots',
  from: digests,
  to: [],
  stateful: true,
  open(context) {
    const shelves = new Shelves((name) => context.table(name));
    const inbox = new Inbox(shelves);
    const window = (latest = new Window(shelves));
    return (records) => {
      for (const record of records) {
        if (record.kind === 'digest') inbox.hold(record);
        const reached = record.kind === 'tick' && inbox.pass(record);
        if (!reached) continue;
        window.expire(reached.time);
        for (const change of reached.changes) window.apply(change, reached.time);
        window.settle(reached.time);
      }
      shelves.flush(inbox.now);
    };
  },
});

const settings = loadSettings({ config: process.argv[2] });
const log = await openLog(settings, 'hotspots');
const control = snapshotOf([]);
await runStages(
  [counting],
  resourcesOf(settings, log, () => control),
);

await text(process.stdin);
await log.close();
const lines: string[] = [];
latest?.coWords.forEachPair((lesser, greater, count) => lines.push(`${lesser} ${greater} ${count}`));
console.log(lines.join('\n'));
