import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Subscription } from '../log/log.ts';
import { logger } from '../logger.ts';
import { repeat } from '../repeat.ts';
import type { Settings } from '../settings/settings.ts';
import { isBusy } from '../sqlite.ts';
import type { StageRole } from '../tasks/stage.ts';

/** For each role, the host of each process that runs it. */
export type Roll = Map<StageRole, string[]>;

/** A role's stages run together, so one group speaks for all. */
const groups: Record<StageRole, string> = {
  crawl: 'crawl',
  intake: 'intake',
  hotspots: 'hotspots',
  delivery: 'outbox',
  sinks: 'messages-to-stores',
};
const roles = Object.keys(groups) as StageRole[];
const LOOK_EVERY_MS = 30_000;

/** Looks at the lock that `claimRoles` takes, without taking it. */
export function isClaimed(data: string, role: StageRole | 'gateway'): boolean {
  const file = join(data, 'locks', `role-${role}`);
  if (!existsSync(file)) return false;
  using lock = new DatabaseSync(file, { readOnly: true });
  try {
    lock.exec('SELECT 1 FROM sqlite_schema');
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  }
}

/** Who runs what, as the folder's locks or Kafka's groups tell. It changes nothing. */
export async function takeCensus(settings: Settings, signal?: AbortSignal): Promise<Roll> {
  if (!settings.log) return new Map(roles.map((role) => [role, isClaimed(settings.data, role) ? [hostname()] : []]));
  using view = new (await import('../log/views/kafka-view.ts')).KafkaView(settings, settings.log, signal);
  return new Map(await Array.fromAsync(roles, async (role) => [role, await view.hostsIn(groups[role])] as const));
}

export function vacantIn(roll: Roll): StageRole[] {
  return roles.filter((role) => roll.get(role)?.length === 0);
}

/** Warns of a role that nobody has at two looks in a row. One look could fall in a restart. */
export function watchVacancies(settings: Settings): Subscription {
  let [before, told]: string[][] = [];
  return repeat('see who runs each role', LOOK_EVERY_MS, async (stopping) => {
    const roll = await takeCensus(settings, stopping).catch((error: unknown) => {
      if (!stopping.aborted) throw error;
    });
    if (!roll) return;
    const lasting = vacantIn(roll).filter((role) => before?.includes(role));
    before = vacantIn(roll);
    if (lasting.join() === (told ?? []).join()) return;
    told = lasting;
    if (lasting.length > 0) logger.warn({ roles: lasting }, 'No process runs these roles. Start one with --roles.');
    else logger.info('Every role is running again');
  });
}
