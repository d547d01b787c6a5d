import type { Engine } from '../engine.ts';
import { discuz } from './discuz.ts';

/** Sites of threads: posts, replies and comments. */
export const forums: Readonly<Record<string, Engine>> = {
  discuz,
};
