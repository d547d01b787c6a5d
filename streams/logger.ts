import { destination, pino } from 'pino';

/** JSON lines on standard error. Standard output is for results. */
export const logger = pino(
  { level: process.env.TINGFENG_LOG_LEVEL ?? 'info', base: null, formatters: { level: (level) => ({ level }) } },
  destination({ fd: 2, sync: true }),
);
