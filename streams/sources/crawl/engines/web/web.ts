import type { Engine } from '../engine.ts';
import { article } from './article.ts';

/** Whatever is not a forum. */
export const web: Readonly<Record<string, Engine>> = { article, site: { ...article, recognise: () => null } };
