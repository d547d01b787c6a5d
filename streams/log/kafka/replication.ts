import { Mistake } from '../../../processors/mistake.ts';

export interface Replication {
  /** How many brokers keep each partition. By default three, or all of a smaller cluster. */
  readonly replicas?: number | undefined;
  /** How many of them must have a record before it is acknowledged. */
  readonly minInSyncReplicas?: number | undefined;
}

export const SAFE_REPLICAS = 3;

/** Two, unless writes would then stop when one broker does. */
export function inSyncOf(replicas: number, { minInSyncReplicas }: Replication): number {
  return minInSyncReplicas ?? (replicas >= SAFE_REPLICAS ? 2 : 1);
}

/** The fewest copies that the settings allow. */
export function fewestReplicas({ replicas, minInSyncReplicas = 1 }: Replication): number {
  if (replicas !== undefined && replicas < minInSyncReplicas)
    throw new Mistake('invalid_settings', '"minInSyncReplicas" must not be more than "replicas".');
  return replicas ?? minInSyncReplicas;
}
