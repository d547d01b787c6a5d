import { setTimeout as sleep } from 'node:timers/promises';

/** Shorter in a test, which has a limit of its own and would not say what was waited for. */
const PATIENCE_MS = process.env.NODE_TEST_CONTEXT ? 240_000 : 600_000;

/** Waits for a condition. Only a monitor that is stuck runs into the limit. */
export async function waitUntil(what: string, condition: () => unknown) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await sleep(100);
  }
}
