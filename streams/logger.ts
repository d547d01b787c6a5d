import { threadName } from 'node:worker_threads';
import { destination, levels, pino } from 'pino';
import { Mistake } from '../processors/mistake.ts';

const level = process.env.TINGFENG_LOG_LEVEL?.toLowerCase() || 'info';
if (!(level in levels.values) && level !== 'silent') {
  throw new Mistake('invalid_settings', 'TINGFENG_LOG_LEVEL must be debug, info, warn, error or silent.');
}

const MOST_A_MINUTE = 5;
const written = new Map<string, number>();

/** In an outage every task and request has the same complaint. The first few are written, and the rest counted. */
function isOneTooMany(message: string, severity: 'warn' | 'error'): boolean {
  const count = (written.get(message) ?? 0) + 1;
  written.set(message, count);
  if (count === 1) {
    setTimeout(() => {
      const repeats = (written.get(message) ?? 0) - MOST_A_MINUTE;
      written.delete(message);
      if (repeats > 0) logger[severity]({ repeats }, message);
    }, 60_000).unref();
  }
  return count > MOST_A_MINUTE;
}

/** JSON lines on standard error. Standard output is for results. */
export const logger = pino(
  {
    level,
    // Each thread is named after the role that it serves.
    base: { role: threadName || 'main' },
    formatters: { level: (label) => ({ level: label }) },
    hooks: {
      logMethod(line, write, number) {
        const [severity, message] = [levels.labels[number], line.at(-1)];
        const isLimited = level !== 'debug' && (severity === 'warn' || severity === 'error');
        if (!(isLimited && typeof message === 'string' && isOneTooMany(message, severity))) write.apply(this, line);
      },
    },
  },
  destination({ fd: 2, sync: true }),
);
