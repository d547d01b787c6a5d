import { destination, levels, pino } from 'pino';
import { Mistake } from '../processors/mistake.ts';

const level = process.env.TINGFENG_LOG_LEVEL?.toLowerCase() || 'info';
if (!(level in levels.values) && level !== 'silent') {
  throw new Mistake('invalid_settings', 'TINGFENG_LOG_LEVEL must be debug, info, warn, error or silent.');
}

/** JSON lines on standard error. Standard output is for results. */
export const logger = pino(
  { level, base: null, formatters: { level: (label) => ({ level: label }) } },
  destination({ fd: 2, sync: true }),
);
