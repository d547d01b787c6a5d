import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../site/load.ts';
import { waitUntil } from '../site/wait.ts';
import type { Worker } from '../site/worker.ts';
import type { Fault, Scene } from './fault.ts';

const PAST_SESSION_MS = 20_000;

const one = ({ site, random }: Scene, fits: (worker: Worker) => boolean) => pick(site.workers.filter(fits), random);
const hasState = (worker: Worker) => ['intake', 'hotspots'].some((role) => worker.has(role));

export const kill =
  (role: string): Fault =>
  async (scene) => {
    const worker = one(scene, (it) => it.has(role));
    await worker.stop('SIGKILL');
    await worker.start();
    await scene.site.recovers();
    return worker.plan.name;
  };

/** It may hold nothing that alerts or hotspots wait for, so the time makes sure that its session ends. */
export const freeze: Fault = async (scene) => {
  const worker = one(scene, (it) => !it.has('gateway'));
  worker.signal('SIGSTOP');
  await Promise.all([scene.site.recovers(), sleep(PAST_SESSION_MS)]);
  worker.signal('SIGCONT');
  await scene.site.recovers();
  return worker.plan.name;
};

export const add: Fault = async ({ site, random }) => {
  const worker = await site.newWorker(pick(['intake,hotspots', 'intake,delivery', 'intake,sinks'], random));
  await worker.start();
  await site.recovers();
  await worker.stop();
  await site.recovers();
  return worker.plan.name;
};

export const remove: Fault = async (scene) => {
  const worker = one(scene, () => true);
  await worker.stop();
  await scene.site.recovers();
  await worker.start();
  await scene.site.recovers();
  return worker.plan.name;
};

/** A crawler's folder also holds pages that it has yet to ship, which no log can give back. */
export const loseFolder: Fault = async (scene) => {
  const worker = one(scene, (it) => hasState(it) && !it.has('crawl'));
  await worker.stop('SIGKILL');
  rmSync(worker.plan.data, { recursive: true });
  await worker.start();
  await scene.site.recovers();
  return worker.plan.name;
};

/** The others must carry on while it is still full. */
export const fillWorkerDisk: Fault = async (scene) => {
  const worker = one(scene, (it) => it.has('intake'));
  await Promise.all([worker.logs(/Make room on its disk/), worker.limitFiles(0)]);
  await scene.site.recovers();
  await worker.limitFiles('unlimited');
  await scene.site.recovers();
  return worker.plan.name;
};

export const fillEmbeddedDisk: Fault = async ({ site }) => {
  const [[worker], [pushes]] = [site.workers, site.loads];
  await worker.limitFiles(0);
  const before = pushes.refusals;
  await waitUntil('pushes are refused', () => pushes.refusals > before + 8);
  await worker.limitFiles('unlimited');
  await site.recovers();
};

/** `site.recovers` fails if the monitor's clock is ahead of the real one. */
export const skewClock =
  (minutes: number): Fault =>
  async ({ site }) => {
    const preload = `--import=${new URL('../site/skewed-clock.ts', import.meta.url).href}`;
    const worker = await site.newWorker('intake', { NODE_OPTIONS: preload, CLOCK_SKEW_MS: `${minutes * 60_000}` });
    // Kafka refuses records that are more than an hour ahead.
    await Promise.all([minutes > 60 && worker.logs(/Set the clock/), worker.start()]);
    await site.recovers();
    await site.recovers();
    await worker.stop();
    await site.recovers();
  };
