import { Mistake } from '../../processors/mistake.ts';
import { observations } from '../../topics/observations.ts';
import { sharedClock } from '../clock.ts';
import type { Log } from '../log/log.ts';
import { publish } from '../log/records.ts';
import type { Inlet } from '../services.ts';
import { draftOf } from './draft.ts';
import { MESSAGES_PER_PUSH } from './limits.ts';
import { jsonIn, LIVE_FOR_MS, sightingOf } from './sighting.ts';

/** Minutes of work. Past it, accepting more would only make alerts late. */
const LONGEST_BACKLOG = 1_000_000;

/** The push API's way into the log. */
export function openInlet(log: Log, zone: string): Inlet {
  let backlog = { records: 0, at: 0 };
  return {
    async push(json) {
      const now = (await sharedClock(log))();
      const given = jsonIn(json);
      if (!Array.isArray(given)) {
        throw new Mistake('invalid_body', 'The body must be a JSON array of messages, such as [{"text": "…"}].');
      }
      if (given.length > MESSAGES_PER_PUSH) {
        throw new Mistake('too_large', `Send at most ${MESSAGES_PER_PUSH} messages at once, not ${given.length}.`);
      }
      const outputs = given.map((fields, index) => {
        try {
          return observations.put(sightingOf(draftOf(fields, { zone, now, source: 'push' }), now, LIVE_FOR_MS));
        } catch (error) {
          if (!(error instanceof Mistake)) throw error;
          throw new Mistake(
            error.code,
            `Nothing was accepted, because of the message at index ${index}: ${error.message}`,
          );
        }
      });
      if (now - backlog.at > 1000) backlog = { records: await log.lag('intake', observations), at: now };
      if (backlog.records > LONGEST_BACKLOG) {
        throw new Mistake('overloaded', `${backlog.records} messages are waiting to be analysed. Try again shortly.`);
      }
      await publish(log, outputs);
      return { accepted: outputs.length };
    },
  };
}
