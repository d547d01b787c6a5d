import { Mistake } from '../../processors/mistake.ts';
import { desk } from '../../topics/desk.ts';
import { type Observation, observations, type Sighting } from '../../topics/observations.ts';
import type { Output, RecordOf } from '../../topics/topic.ts';
import { draftOf } from '../sources/draft.ts';
import { readInbound } from '../sources/inbound.ts';
import { LIVE_FOR_MS, sightingOf } from '../sources/sighting.ts';
import type { Stage } from '../tasks/stage.ts';
import { topology } from '../topology.ts';
import { recordIn } from './contents.ts';
import type { Letter } from './letters.ts';

/** How a letter goes back: through the log, or straight to the one sink that gave up on it. */
export type Route = { output: Output } | { sink: Stage; record: unknown };

/** Each keeps the newest of what it is given, or the first, whatever the order. Their topics' other readers do not. */
const SAFE_SINKS = /^((messages|rejected|deletions)-to-(stores|search)|(alerts|inbox|hotspots)-to-stores)$/;

const refusal = (reason: string): Mistake => new Mistake('not_replayable', reason);
const OVERTAKEN = 'It could undo or double what came after it. Dismiss it.';

/** It keeps the time when it was seen, so that a later edit wins. Once old, it wakes nobody. */
function seenAgain(sighting: Sighting, now: number): Route {
  const historic = sighting.historic || sighting.observedAt < now - LIVE_FOR_MS;
  return { output: observations.put({ ...sighting, historic }) };
}

/** Past `inbound`, where it would be stamped as new and other readers would get it twice. */
function fromOutside({ value, failedAt }: Letter, zone: string, now: number): Route {
  try {
    // Before whatever followed it in its batch.
    const seenAt = failedAt - 1;
    const draft = draftOf(readInbound(value ?? Buffer.alloc(0)), { zone, now: seenAt, source: 'inbound' });
    return seenAgain(sightingOf(draft, seenAt, LIVE_FOR_MS), now);
  } catch (error) {
    throw refusal(`It is not valid (${(error as Error).message}). Give a mended one with --value.`);
  }
}

function toIntake(seen: Observation, now: number): Route {
  if (seen.kind === 'message') return seenAgain(seen, now);
  if (seen.kind === 'deletion')
    return { output: seen.wholeThread ? observations.broadcast(seen) : observations.put(seen) };
  if (seen.kind === 'correction') throw refusal('It could undo a later correction. Make it again on the review page.');
  throw refusal(OVERTAKEN);
}

/** Throws a `Mistake` that says why, if there is no safe way. */
export function routeOf(letter: Letter, zone: string, now: number): Route {
  const stage = topology.find(({ name }) => name === letter.stage);
  if (!stage) throw refusal(`This release has no stage ${letter.stage}. Dismiss it.`);
  if (stage.name === 'inbound') return fromOutside(letter, zone, now);
  const record = recordIn(letter);
  if (record === undefined)
    throw refusal('It cannot be read. If a newer release wrote it, upgrade. If not, dismiss it.');
  if (stage.name === 'intake' || stage.name === 'imports') return toIntake(record as Observation, now);
  if (SAFE_SINKS.test(stage.name)) return { sink: stage, record };
  // The outbox alone acts on it, and has kept nothing of the first try.
  const order = record as RecordOf<typeof desk>;
  if (stage.name === 'outbox' && ['raised', 'acknowledged', 'erased'].includes(order.kind))
    return { output: desk.put(order) };
  throw refusal(OVERTAKEN);
}
