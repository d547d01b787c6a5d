import { Mistake } from '../../processors/mistake.ts';
import type { Context, Processor } from '../../processors/processor.ts';
import { inbound } from '../../topics/inbound.ts';
import { observations } from '../../topics/observations.ts';
import type { RecordOf } from '../../topics/topic.ts';
import { decode } from '../../topics/wire.ts';
import { draftOf } from './draft.ts';
import { jsonIn, LIVE_FOR_MS, sightingOf } from './sighting.ts';

type Inbound = RecordOf<typeof inbound>;

/** Confluent's framing starts with a zero byte, which JSON never does. `admitInbound` validates either. */
export function readInbound(value: Buffer): Inbound {
  if (value[0] === 0) return fromAvro(value);
  const given = jsonIn(value);
  if (Array.isArray(given)) throw new Mistake('invalid_message', 'Write one message to a record, not an array.');
  return given as Inbound;
}

function fromAvro(value: Buffer): Inbound {
  try {
    return decode(inbound, value);
  } catch (error) {
    const advice = 'Write with the schema that the gateway serves, or with an Avro schema of the "registry" setting.';
    throw new Mistake('invalid_message', `${(error as Error).message}. ${advice}`);
  }
}

/** Validates what outside producers wrote, and keys it again, since clients partition in their own ways. */
export function admitInbound(context: Context, zone: string, clock = Date.now): Processor<Inbound> {
  const stamps = context.table<number>('stamp');
  return (batch) => {
    // On a new owner whose clock is behind, an edit would pass for an older sighting.
    const now = Math.max(clock(), stamps.get('last') ?? 0);
    stamps.set('last', now);
    for (const fields of batch) {
      context.emit(observations.put(sightingOf(draftOf(fields, { zone, now, source: 'inbound' }), now, LIVE_FOR_MS)));
    }
  };
}
