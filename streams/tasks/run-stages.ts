import { setTimeout as sleep } from 'node:timers/promises';
import type { Log, Subscription } from '../log/log.ts';
import type { Resources } from '../resources.ts';
import type { Meter, Stage } from './stage.ts';
import { openTask } from './task.ts';

const PACE_PER_PARTITION_MS = 8;
const SLOWEST_PACE_MS = 1000;

/** Each partition commits by itself. Unless they go slower the more there are, a broker does little else. */
function paceOver(partitions: number, paceMs: number): number {
  return Math.min(SLOWEST_PACE_MS, paceMs * partitions + PACE_PER_PARTITION_MS * (partitions - 1));
}

export async function runStages(
  stages: readonly Stage[],
  resources: Resources,
  paceMs = 0,
  meterOf?: (stage: Stage) => Meter,
): Promise<Subscription> {
  const running = await Promise.all(
    stages.map((stage) =>
      resources.log.consume({
        group: stage.name,
        topic: stage.from,
        stateful: stage.stateful ?? false,
        paceMs: paceOver(resources.log.partitions(stage.from), paceMs),
        open: (partition, state) => openTask(stage, resources, partition, state, meterOf?.(stage)),
      }),
    ),
  );
  return {
    async stop() {
      await Promise.all(running.map((subscription) => subscription.stop()));
    },
  };
}

/** Waits for each stage in turn to commit all its input, and says whether any had to be waited for. */
export async function drain(log: Log, stages: readonly Stage[]): Promise<boolean> {
  let waited = false;
  for (const { name, from } of stages) {
    for (let pause = 1; (await log.lag(name, from)) > 0; pause = Math.min(pause * 2, 50)) {
      waited = true;
      await sleep(pause);
    }
  }
  return waited;
}

/** Waits until nothing is left to do, which with a crawler may take several rounds of the loop. */
export async function settle(stages: readonly Stage[], { log, crawler }: Resources): Promise<void> {
  const crawling = stages.some(({ role }) => role === 'crawl') ? await crawler() : undefined;
  await drain(log, stages);
  let given: number | undefined;
  do {
    given = crawling?.given;
    await crawling?.idle();
    // A request can pass through the stages, and be answered, before anyone sees them behind.
  } while ((await drain(log, stages)) || crawling?.given !== given);
}
