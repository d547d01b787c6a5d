import type { LinkRanking } from '../../topics/links.ts';
import { isoTime } from './present.ts';
import type { LinksView } from './protocol.ts';

export function presentLinks({ time, pages, sites }: LinkRanking): LinksView {
  return {
    time: isoTime(time),
    pages,
    sites: sites.map(({ firstSeenAt, ...site }) => ({ ...site, firstSeenAt: isoTime(firstSeenAt) })),
  };
}
