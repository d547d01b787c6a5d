import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../processors/processor.ts';
import { imports } from '../../topics/imports.ts';
import { observations, type Sighting } from '../../topics/observations.ts';
import { sharedClock } from '../clock.ts';
import type { Log } from '../log/log.ts';
import { publishAll } from '../log/records.ts';
import type { Handler } from '../tasks/stage.ts';
import type { Draft } from './draft.ts';
import { sightingOf } from './sighting.ts';

/** What a file says of the last hour is still news. */
const LIVE_FOR_MS = 3_600_000;
/** A live message never queues behind more of an import than this and one batch. */
const BACKLOG = 1_000;

/** Resolves once the messages are durable, whether or not a monitor is running. */
export async function queueImport(log: Log, drafts: IteratorObject<Draft>): Promise<void> {
  const now = (await sharedClock(log))();
  return publishAll(
    log,
    drafts.map((draft) => imports.put(sightingOf(draft, now, LIVE_FOR_MS, `import:${now}`))),
  );
}

/** Lets imported messages in no faster than intake analyses them. */
export function admitImports(context: Context, log: Log): Handler<Sighting> {
  return async (batch, stopping) => {
    while ((await log.lag('intake', observations)) > BACKLOG) await sleep(20, undefined, { signal: stopping });
    for (const sighting of batch) context.emit(observations.put(sighting));
  };
}
