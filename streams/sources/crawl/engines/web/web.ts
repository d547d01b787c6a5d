import type { Engine } from '../engine.ts';
import { article } from './article.ts';
import { feed } from './feed.ts';
import { search } from './search.ts';
import { site } from './site.ts';

/** Whatever is not a forum. */
export const web: Readonly<Record<string, Engine>> = { search, feed, article, site };
