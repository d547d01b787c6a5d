import { readings } from '../../topics/readings.ts';
import { sharedQuestion } from '../in-time.ts';
import type { Log } from '../log/log.ts';
import { publish } from '../log/records.ts';

export type Status = 'starting' | 'ok' | 'log_unwritable' | 'stopping';

/** Only a write shows that the log can be written to. No stage takes any notice of a tombstone. */
export function probeLog(log: Log): () => Promise<Status> {
  const probe = sharedQuestion(() => publish(log, [readings.remove('probe')]).then((): Status => 'ok'), {
    patienceMs: 3000,
    freshMs: 2000,
  });
  return async () => (await probe()) ?? 'log_unwritable';
}
