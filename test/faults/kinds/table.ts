import type { Fault } from './fault.ts';
import { poison } from './poison.ts';
import { killLeader, loseCommitAnswer, restartBrokers, takeDown } from './servers.ts';
import { add, fillEmbeddedDisk, fillWorkerDisk, freeze, kill, loseFolder, remove, skewClock } from './workers.ts';

/** The faults of one lane come one after another, and the lanes run side by side. `stores` are the cluster's. */
export type Lane = 'cluster' | 'stores' | 'embedded';

export const faults = {
  'kill-crawl': ['cluster', kill('crawl')],
  'kill-intake': ['cluster', kill('intake')],
  'kill-hotspots': ['cluster', kill('hotspots')],
  'kill-delivery': ['cluster', kill('delivery')],
  'kill-sinks': ['cluster', kill('sinks')],
  'kill-gateway': ['cluster', kill('gateway')],
  freeze: ['cluster', freeze],
  'add-worker': ['cluster', add],
  'remove-worker': ['cluster', remove],
  'lose-folder': ['cluster', loseFolder],
  'full-disk': ['cluster', fillWorkerDisk],
  'clock-minutes-ahead': ['cluster', skewClock(20)],
  'clock-days-ahead': ['cluster', skewClock(3 * 24 * 60)],
  'kill-leader': ['cluster', killLeader],
  'restart-brokers': ['cluster', restartBrokers],
  'commit-unanswered': ['cluster', loseCommitAnswer({ hangUp: false })],
  'commit-cut-off': ['cluster', loseCommitAnswer({ hangUp: true })],
  poison: ['cluster', poison],
  'mariadb-down': ['stores', takeDown('mariadb')],
  'mongodb-down': ['stores', takeDown('mongodb')],
  'opensearch-down': ['stores', takeDown('opensearch')],
  's3-down': ['stores', takeDown('minio')],
  'embedded-kill': ['embedded', kill('intake')],
  'embedded-full-disk': ['embedded', fillEmbeddedDisk],
  'embedded-poison': ['embedded', poison],
} satisfies Record<string, [Lane, Fault]>;

export type FaultName = keyof typeof faults;
