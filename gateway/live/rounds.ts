import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Makes a function that calls each of `calls` soon, in slices that let requests in. Rounds never overlap or pile up. */
export function inRounds(calls: ReadonlySet<() => void>): () => void {
  let wanted = 0;
  async function goRound(): Promise<void> {
    // However often it was asked for during a round, one more does.
    for (; wanted > 0; wanted = Math.min(1, wanted - 1)) {
      let began = performance.now();
      for (const call of calls) {
        call();
        if (performance.now() - began < SLICE_MS) continue;
        await nextTurn();
        began = performance.now();
      }
    }
  }
  return () => {
    if (wanted++ === 0) void goRound();
  };
}
