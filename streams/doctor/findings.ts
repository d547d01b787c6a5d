import { Mistake } from '../../processors/mistake.ts';
import { inTime } from '../in-time.ts';

export interface Finding {
  /** A fault loses data, gives wrong results or stops the monitor. A warning may be somebody's choice. */
  readonly level: 'ok' | 'warning' | 'fault';
  readonly about: string;
  readonly message: string;
  /** What to do. Null if all is well. */
  readonly remedy: string | null;
}

export type Findings = Iterable<Finding> | AsyncIterable<Finding>;

export const ok = (about: string, message: string): Finding => ({ level: 'ok', about, message, remedy: null });
export const warning = (about: string, message: string, remedy: string): Finding => ({
  level: 'warning',
  about,
  message,
  remedy,
});
export const fault = (about: string, message: string, remedy: string): Finding => ({
  level: 'fault',
  about,
  message,
  remedy,
});

const PATIENCE_MS = 20_000;

/** Runs one check. Its failure or its silence is a finding, and keeps no other check from running. */
export async function attempt(
  about: string,
  remedy: string,
  check: () => Findings | Promise<Findings>,
): Promise<Finding[]> {
  const found: Finding[] = [];
  try {
    const checking = (async () => {
      for await (const finding of await check()) found.push(finding);
      return true;
    })();
    if (await inTime(checking, PATIENCE_MS)) return found;
    throw new Mistake('too_slow', `No answer in ${PATIENCE_MS / 1000} seconds.`);
  } catch (error) {
    return [...found, fault(about, (error as Error).message, remedy)];
  }
}

const MOST_SKEW_MS = 5000;

/** `theirs` was read between `askedAt` and `answeredAt`, so only what lies outside that is skew. */
export function skewOf(
  whose: string,
  theirs: number,
  askedAt: number,
  answeredAt = Date.now(),
  ours = 'this host',
): Finding[] {
  const ahead = theirs - Math.min(Math.max(theirs, askedAt), answeredAt);
  if (!(Math.abs(ahead) > MOST_SKEW_MS)) return [];
  const message = `${whose} is ${Math.round(Math.abs(ahead) / 1000)} seconds ${ahead > 0 ? 'ahead of' : 'behind'} ${ours}.`;
  return [warning('clock', message, 'Run NTP on every host. Windows, sessions and retention go by the time.')];
}
