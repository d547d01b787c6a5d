import { lazy, Suspense } from 'react';
import type { RankingView } from '../../live/protocol.ts';
import { Empty } from '../parts/hint.tsx';
import { words } from '../words/words.ts';
import { Panel } from './panel.tsx';

// ECharts is most of the app's weight, so the wall paints without it. A failed download must not blank the wall.
const HeatChart = lazy(() =>
  import('./heat-chart.tsx').catch(() => ({ default: () => <Empty hint={words.refusals.unreachable} /> })),
);

export function Heat({ ranking }: { ranking: RankingView | null }) {
  return (
    <Panel name="heat-curves" title={words.heatChart}>
      <Suspense>{ranking?.hotspots.length ? <HeatChart ranking={ranking} /> : <Empty hint={words.noHeat} />}</Suspense>
    </Panel>
  );
}
