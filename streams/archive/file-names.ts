import { randomBytes } from 'node:crypto';

/** Ends the name of a file that may still be written to. */
export const OPEN = '.open';

const pattern = /^tingfeng-(\d{8}T\d{6}\.\d{3}Z)-[0-9a-f]{12}\.warc\.gz$/;

/** Names sort by age, and no two processes choose the same. */
export function newFileName(now: number): string {
  return `tingfeng-${new Date(now).toISOString().replace(/[-:]/g, '')}-${randomBytes(6).toString('hex')}.warc.gz`;
}

/** Whatever else shares the folder or the bucket is never touched. */
export function isOurs(name: string): boolean {
  return pattern.test(name);
}

export function openedAt(name: string): number {
  return Temporal.Instant.from(name.replace(pattern, '$1')).epochMilliseconds;
}
