import { followLinks } from '../../../processors/links/follow-links.ts';
import type { Context, Processor } from '../../../processors/processor.ts';
import type { LinkRanking } from '../../../topics/links.ts';
import type { Resources } from '../../resources.ts';
import { foundSource } from './found-source.ts';

const FRESH_FOR_MS = 60_000;

/** Acts on rankings: short links go to the resolver, and hot pages and sites to the crawler. */
export function pursue(context: Context, resources: Resources): Processor<LinkRanking> {
  const follow = followLinks(context, { ...resources.links, sourceFor: (given) => foundSource(given, resources) });
  return async (rankings) => {
    // What was hot during a replay or an outage is not worth a request now.
    const fresh = rankings.filter(({ time }) => time > Date.now() - FRESH_FOR_MS);
    await follow(fresh);
    const waiting = fresh.filter(({ unresolved }) => resources.links.resolve && unresolved.length > 0);
    for (const ranking of waiting) (await resources.resolver()).enqueue(ranking);
  };
}
