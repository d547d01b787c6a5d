import { join } from 'node:path';
import { catalogue } from '../../topics/catalogue.ts';
import { LogFile } from '../log/embedded/log-file.ts';
import type { Slices } from '../stores/expiry/slices.ts';

/**
 * The embedded log keeps records for a stage that is behind, and would for ever for one that no longer runs. This
 * lets them go once they are older than both their topic's retention and `period`, as a broker does.
 */
export async function* expireUnread(data: string, now: number, period: number): Slices {
  const file = new LogFile({ file: join(data, 'log.db') });
  try {
    for (const topic of catalogue) {
      for (let count = 1; count > 0; yield count) count = file.table(topic).expireUnread(now, period);
    }
  } finally {
    file.close();
  }
}
