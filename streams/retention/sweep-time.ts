/** So a monitor that runs for a tenth of each week keeps up. */
const FASTEST_PACE = 10;

/**
 * The time that ages are counted from. It follows the host's clock, but at most ten times as fast as time really
 * passes, so a clock that jumps a year ahead deletes next to nothing. It never goes back.
 */
export function sweepTimeAfter(last: number, hostTime: number, elapsedMs: number): number {
  return Math.max(last, Math.min(hostTime, Math.floor(last + FASTEST_PACE * elapsedMs)));
}
