import { hash } from 'node:crypto';
import { control } from '../../topics/control.ts';
import { FOLLOWED, type LinkRanking } from '../../topics/links.ts';
import type { Source } from '../../topics/source.ts';
import type { Context, Processor } from '../processor.ts';
import { pageKey, siteOf } from './addresses.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** More than one message that nobody reacted to. */
const LEAST_HEAT = 1.5;
/** How long a page or site is left alone after it was followed. */
const MEMORY = 7 * DAY;
const LONGEST_NAME = 80;

export interface Following {
  readonly pagesPerHour: number;
  readonly sitesPerDay: number;
  readonly pagesPerSite: number;
  /** A found source, with all else at its default. */
  sourceFor(given: Pick<Source, 'name' | 'url' | 'engine'> & { depth?: number; pages?: number }): Source;
}

function nameFor(key: string): string {
  if (key.length <= LONGEST_NAME) return FOLLOWED + key;
  return `${FOLLOWED}${key.slice(0, LONGEST_NAME)}~${hash('sha256', key).slice(0, 8)}`;
}

/** Hands hot pages and top sites to the crawler, by making each a source for a while. */
export function followLinks(context: Context, following: Following): Processor<LinkRanking> {
  const followed = context.table<true>('followed');
  const lastTurns = context.table<number>('turns');
  const kinds = [
    {
      list: 'pages',
      // A budget is spread evenly, so that each turn goes to what is hottest then and not to what came first.
      spacing: HOUR / following.pagesPerHour,
      lifetime: HOUR,
      suffix: '',
      reach: { engine: 'article', depth: 0 },
    },
    {
      list: 'sites',
      spacing: DAY / following.sitesPerDay,
      lifetime: DAY,
      suffix: '/*',
      reach: { engine: 'site', pages: following.pagesPerSite },
    },
  ] as const;

  function retire(now: number): void {
    for (const [name] of followed.due(now, 1000)) followed.delete(name);
    for (const source of context.control().sources) {
      const kind = source.found && kinds.find(({ reach }) => reach.engine === source.engine);
      if (!kind || (Number.isFinite(kind.spacing) && now < Number(source.once) + kind.lifetime)) continue;
      context.emit(control.remove(control.key(source)));
    }
  }

  function follow(ranking: LinkRanking): void {
    const { time } = ranking;
    const collected = new Set(context.control().sources.flatMap(({ found, url }) => (found ? [] : siteOf(url))));
    for (const { list, spacing, suffix, reach } of kinds) {
      if (time < (lastTurns.get(list) ?? 0) + spacing) continue;
      const next = ranking[list]
        .filter(({ site, heat }) => site !== null && !collected.has(site) && heat >= LEAST_HEAT)
        .map(({ url }) => ({ url, name: nameFor(pageKey(url) + suffix) }))
        .find(({ name }) => !followed.get(name));
      if (!next) continue;
      lastTurns.set(list, time);
      followed.set(next.name, true, time + MEMORY);
      context.emit(control.put({ ...following.sourceFor({ ...next, ...reach }), once: time }));
    }
  }

  return (rankings) => {
    for (const ranking of rankings) {
      // It covers every message, so the budgets are not spent once for each monitor.
      if (ranking.monitor !== 'all') continue;
      retire(ranking.time);
      follow(ranking);
    }
  };
}
