import type { Engine } from '../engine.ts';
import { discourse } from './discourse.ts';
import { discuz } from './discuz.ts';
import { phpbb } from './phpbb.ts';
import { ptt } from './ptt.ts';
import { selected } from './selected.ts';
import { tieba } from './tieba.ts';
import { weibo } from './weibo.ts';

/** Sites of threads: posts, replies and comments. The operator's own selectors come before any guess. */
export const forums: Readonly<Record<string, Engine>> = {
  selectors: selected,
  discuz,
  tieba,
  discourse,
  phpbb,
  ptt,
  weibo,
};
