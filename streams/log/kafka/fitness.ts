import type { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from '../../logger.ts';
import { transact } from '../../sqlite.ts';
import type { KafkaFailure } from './protocol.ts';

const SQLITE_IOERR = 10;
const SQLITE_FULL = 13;
const LOOK_EVERY_MS = 1000;
/** What was wrong may have been mended in a way that cannot be seen from here, such as the broker's own clock. */
const LONGEST_ABSENCE_MS = 5 * 60_000;
const CLOCK_STEP_MS = 10_000;
const TRIAL_BYTES = 1024 * 1024;

/** Something wrong with this host. Its tasks would fail for as long as it lasts, and another host's would not. */
export interface Ailment {
  readonly advice: string;
  readonly isOver: () => boolean;
}

export function ailmentOf(error: KafkaFailure & { errcode?: number }, cache: DatabaseSync): Ailment | undefined {
  if (error.type === 'INVALID_TIMESTAMP') {
    const clockSetting = (): number => Date.now() - performance.now();
    const wrong = clockSetting();
    return {
      advice: "Kafka refuses this host's records, because its clock is too far from the broker's. Set the clock.",
      isOver: () => Math.abs(clockSetting() - wrong) > CLOCK_STEP_MS,
    };
  }
  if (![SQLITE_IOERR, SQLITE_FULL].includes(Number(error.errcode) & 0xff)) return undefined;
  return {
    advice: `Cannot write to ${cache.location()}. Make room on its disk.`,
    isOver: () => takesWrites(cache),
  };
}

/** Call it after leaving the group, whose other members then have the partitions. */
export async function sitOut(group: string, { advice, isOver }: Ailment, signal: AbortSignal): Promise<void> {
  logger.error({ group }, `${advice} Until then this process leaves the group's work to others.`);
  const deadline = performance.now() + LONGEST_ABSENCE_MS;
  do await sleep(LOOK_EVERY_MS, undefined, { signal });
  while (!isOver() && performance.now() < deadline);
}

function takesWrites(cache: DatabaseSync): boolean {
  try {
    transact(cache, () => cache.exec(`CREATE TABLE trial AS SELECT randomblob(${TRIAL_BYTES}); DROP TABLE trial`));
    return true;
  } catch {
    return false;
  }
}
