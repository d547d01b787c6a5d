import type { Processor } from '../../processors/processor.ts';
import { snapshotOf } from '../../topics/control.ts';
import { health, type SourceHealth } from '../../topics/health.ts';
import { type Message, messages, rejected } from '../../topics/messages.ts';
import type { Source } from '../../topics/source.ts';
import type { Topic } from '../../topics/topic.ts';
import { startClock, tickAt } from '../clock.ts';
import { openLog } from '../log/open-log.ts';
import { publish } from '../log/records.ts';
import { resourcesOf } from '../resources.ts';
import type { Settings } from '../settings/settings.ts';
import { runStages, settle } from '../tasks/run-stages.ts';
import { type Stage, stage } from '../tasks/stage.ts';
import { stagesOf } from '../topology.ts';

export interface LoneCrawl {
  /** Takes each new or changed message. What it has not taken when the process dies, the next crawl hands it. */
  take: Processor<Message>;
  report: Processor<SourceHealth>;
  /** Keeps watching until this resolves. Without it, the source is collected once. */
  until?: Promise<void>;
}

/** Collects one source with the monitor's own spiders and intake, on a log of its own and with no hotspots or stores. */
export async function crawlAlone(source: Source, settings: Settings, crawl: LoneCrawl): Promise<void> {
  const startedAt = Date.now();
  const control = { ...snapshotOf([{ ...source, once: crawl.until ? null : startedAt }]), monitors: [] };
  const outlet = <T>(from: Topic<T>, take: Processor<T>): Stage =>
    stage({ name: `${from.name}-out`, role: 'sinks', from, to: [], open: () => take });
  const stages = [
    ...stagesOf(['intake', 'crawl']),
    outlet(messages, crawl.take),
    outlet(rejected, crawl.take),
    outlet(health, crawl.report),
  ];

  await using stack = new AsyncDisposableStack();
  const log = stack.adopt(await openLog(settings), (it) => it.close());
  const resources = stack.adopt(
    resourcesOf(settings, log, () => control),
    (it) => it.close(),
  );
  stack.adopt(await runStages(stages, resources), (it) => it.stop());

  if (crawl.until) {
    stack.adopt(startClock(log), (it) => it.stop());
    await crawl.until;
  } else {
    await publish(log, [tickAt(startedAt)]);
    await settle(stages, resources);
  }
  await log.sweep?.(Date.now());
}
