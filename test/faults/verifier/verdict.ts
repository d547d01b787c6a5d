import { comparisons } from './comparisons.ts';
import type { Evidence } from './evidence.ts';

export interface Difference {
  where: string;
  lost: string[];
  /** Doubled, or never sent. */
  extra: string[];
}

/** What `from` has more often than `others`. */
function surplus(from: unknown[], others: unknown[]) {
  const left = Map.groupBy(others, (item) => JSON.stringify(item));
  return from.map((item) => JSON.stringify(item)).filter((text) => !left.get(text)?.splice(-1).length);
}

export function differences(evidence: Evidence): Difference[] {
  return Object.entries(comparisons(evidence))
    .map(([where, [expected, found]]) => ({ where, lost: surplus(expected, found), extra: surplus(found, expected) }))
    .filter(({ lost, extra }) => lost.length + extra.length > 0);
}

export function describe({ where, lost, extra }: Difference) {
  const examples = Object.entries({ lost, extra }).flatMap(([kind, [first]]) =>
    first ? `\n    ${kind}: ${first.slice(0, 1500)}` : [],
  );
  return `${where}: ${lost.length} lost, ${extra.length} extra${examples.join('')}`;
}

/** How much was compared. */
export function extent({ sent, stores, topics, webhooks }: Evidence) {
  const repeats = webhooks.length - new Set(webhooks.map(({ key }) => key)).size;
  return (
    `${stores.messages.length} messages, ${sent.alerts.length} alerts, ${stores.hotspots.length} hotspots, ` +
    `${topics.rankings.length} rankings, ${sent.poisons.length} dead letters; ${repeats} of ${webhooks.length} webhooks sent again under their key`
  );
}
