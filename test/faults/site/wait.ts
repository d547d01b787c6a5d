import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 240_000;

/** Waits for a condition. Only a monitor that is stuck runs into the limit. */
export async function waitUntil(what: string, condition: () => unknown) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await sleep(100);
  }
}
