import type { Engine } from './engine.ts';
import { forums } from './forums/forums.ts';
import { web } from './web/web.ts';

/** Tried in this order on a source's first page, so the more general come last. */
export const engines: Readonly<Record<string, Engine>> = {
  ...forums,
  ...web,
};
