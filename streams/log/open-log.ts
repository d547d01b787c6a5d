import { join } from 'node:path';
import { refuseHalfFilled } from '../moving/journal.ts';
import type { Settings } from '../settings/settings.ts';
import { openEmbeddedLog } from './embedded/embedded-log.ts';
import { lockGroup } from './embedded/group-lock.ts';
import type { Log } from './log.ts';

/** Kafka if the settings give its URL, and otherwise the file in the data folder. */
export async function openLog(settings: Settings, role?: string): Promise<Log> {
  refuseHalfFilled(settings);
  const { log: url, data, partitions, prefix, scratch, replicas, minInSyncReplicas, registry } = settings;
  if (!url) return openEmbeddedLog({ file: join(data, 'log.db'), partitions, scratch });
  const { openKafkaLog } = await import('./kafka/kafka-log.ts');
  // Hotspots write the most state. In one file, alerts would wait for its lock.
  const stateFile = join(data, role === 'hotspots' ? 'hotspots-cache.db' : 'state-cache.db');
  return openKafkaLog({ url, partitions, prefix, stateFile, replicas, minInSyncReplicas, registry });
}

/** Refuses a role that another process has on this folder. Kafka shares each role out by itself. */
export function claimRoles({ log: url, data }: Settings, roles: readonly string[]): Disposable {
  using locks = new DisposableStack();
  if (!url) for (const role of roles) locks.use(lockGroup(join(data, 'log.db'), `role-${role}`));
  return locks.move();
}
