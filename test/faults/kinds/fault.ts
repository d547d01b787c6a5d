import type { RunningServer } from '../../../deploy/servers/running.ts';
import type { Random } from '../../../streams/training/random.ts';
import type { Site } from '../site/site.ts';

export interface Scene {
  site: Site;
  random: Random;
  brokers: RunningServer[];
  stores: Record<string, RunningServer>;
}

/** Does the harm, mends what an operator would, and waits until the monitor works. It may return a remark. */
export type Fault = (scene: Scene) => Promise<string | undefined>;
