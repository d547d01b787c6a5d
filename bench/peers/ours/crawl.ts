import { inZone } from '../../../gateway/cli/json-lines.ts';
import { typedSource } from '../../../gateway/cli/typed-source.ts';
import { planCrawls } from '../../../processors/crawl/plan-crawls.ts';
import { tickAt } from '../../../streams/clock.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { publish } from '../../../streams/log/records.ts';
import { resourcesOf } from '../../../streams/resources.ts';
import { runStages, settle } from '../../../streams/tasks/run-stages.ts';
import { stage } from '../../../streams/tasks/stage.ts';
import { stagesOf, topology } from '../../../streams/topology.ts';
import { snapshotOf } from '../../../topics/control.ts';
import { observations } from '../../../topics/observations.ts';

// `tingfeng crawl --once` without the analysis: intake keeps its crawl planner, and prints messages as they come.
const { source, settings: typed } = typedSource(process.argv[2]!, { depth: process.argv[3] });
const settings = { ...typed, data: process.cwd(), scratch: true };
const startedAt = Date.now();
const control = snapshotOf([{ ...source, once: startedAt }]);

const planAndPrint = stage({
  name: 'intake',
  role: 'intake',
  from: observations,
  to: topology.find(({ name }) => name === 'intake')!.to,
  stateful: true,
  open(context) {
    const crawls = planCrawls(context);
    return (batch) => {
      let lines = '';
      for (const seen of batch) {
        if (seen.kind === 'tick') crawls.tick(seen.time);
        else if (seen.kind === 'message') {
          const { id, thread, title, author, time, text } = seen;
          lines += `${JSON.stringify({ id, thread, title, author, time: time && inZone(time, source.zone), text })}\n`;
        } else if (seen.kind !== 'deletion' && seen.kind !== 'correction') crawls.report(seen);
      }
      if (lines) process.stdout.write(lines);
    };
  },
});

const stages = [planAndPrint, ...stagesOf(['crawl'])];
const log = await openLog(settings);
const resources = resourcesOf(settings, log, () => control);
const running = await runStages(stages, resources);
await publish(log, [tickAt(startedAt)]);
await settle(stages, resources);
await running.stop();
await resources.close();
await log.close();
