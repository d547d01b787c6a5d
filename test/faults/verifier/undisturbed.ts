import { followControl, replaceControl } from '../../../streams/control.ts';
import { openLog } from '../../../streams/log/open-log.ts';
import { resourcesOf } from '../../../streams/resources.ts';
import type { Settings } from '../../../streams/settings/settings.ts';
import { drain, runStages } from '../../../streams/tasks/run-stages.ts';
import { topology } from '../../../streams/topology.ts';
import { newFolder } from '../../rig/folder.ts';
import type { Raw } from '../site/outsider.ts';

/** What one stage writes, by topic, when it is given this input in a new embedded monitor that nothing disturbs. */
export async function undisturbed(name: string, input: Raw[], disturbed: Settings) {
  const settings = { ...disturbed, log: undefined, data: newFolder(), scratch: true };
  const stage = topology.find((it) => it.name === name);
  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  await replaceControl(log, settings.control);
  await log.append(input.map((record) => ({ ...record, topic: stage.from })));
  const resources = stack.adopt(resourcesOf(settings, log, await followControl(log)), (it) => it.close());
  stack.adopt(await runStages([stage], resources), (it) => it.stop());
  await drain(log, [stage]);

  const outputs = new Map<string, Raw[]>();
  for (const topic of stage.to)
    await log.follow(topic, 'start', (batch) => outputs.getOrInsert(topic.name, []).push(...batch));
  return outputs;
}
