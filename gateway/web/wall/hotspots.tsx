import type { HotspotView } from '../../live/protocol.ts';
import { Empty } from '../parts/hint.tsx';
import { formatFigure, formatShare } from '../words/formats.ts';
import { words } from '../words/words.ts';
import { Panel } from './panel.tsx';

const arrows = { rising: '▲', steady: '■', fading: '▼' };

/** Against three steps ago, since one step is mostly noise. */
function directionOf({ heat, trend }: HotspotView): keyof typeof arrows {
  const before = trend.at(-4) ?? 0;
  if (heat > before * 1.1) return 'rising';
  return heat < before ? 'fading' : 'steady';
}

function Sparkline({ trend }: { trend: readonly number[] }) {
  const top = Math.max(...trend) || 1;
  const points = trend
    .map((heat, step) => `${(100 * step) / (trend.length - 1 || 1)},${38 - (36 * heat) / top}`)
    .join(' ');
  return (
    <svg className="sparkline" viewBox="0 0 100 40" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,40 ${points} 100,40`} />
      <polyline points={points} />
    </svg>
  );
}

function Hotspot({ hotspot, place, hottest }: { hotspot: HotspotView; place: number; hottest: number }) {
  const { title, keywords, heat, trend, count, negative } = hotspot;
  const direction = directionOf(hotspot);
  const query = keywords
    .slice(0, 2)
    .map((keyword) => JSON.stringify(keyword))
    .join(' ');
  return (
    <li className="hotspot">
      <span className="heat-bar" style={{ scale: `${heat / hottest} 1` }} />
      <span className="place">{place}</span>
      <div className="story">
        <a href={`/search?${new URLSearchParams({ q: query })}`} title={title} lang="zh">
          {title}
        </a>
        <div className="details">
          <span>{words.messageCount(count)}</span>
          <span className={negative * 2 > count ? 'mostly-negative' : undefined}>
            {words.negativeShare(formatShare(negative, count))}
          </span>
          {keywords.slice(0, 5).map((keyword) => (
            <span key={keyword} className="keyword" lang="zh">
              {keyword}
            </span>
          ))}
        </div>
      </div>
      <Sparkline trend={trend} />
      <div className="heat">
        <b>{formatFigure(heat)}</b>
        <span className={direction}>
          <small aria-hidden="true">{arrows[direction]}</small> {words.trends[direction]}
        </span>
      </div>
    </li>
  );
}

export function Hotspots({ hotspots }: { hotspots: readonly HotspotView[] }) {
  const hottest = hotspots[0]?.heat || 1;
  return (
    <Panel name="hotspots" title={words.hotspots} note={hotspots.length > 0 && words.heat}>
      {hotspots.length === 0 ? (
        <Empty title={words.noHotspots} hint={words.noHotspotsHint} />
      ) : (
        <ol className="list">
          {hotspots.map((hotspot, at) => (
            <Hotspot key={hotspot.id} hotspot={hotspot} place={at + 1} hottest={hottest} />
          ))}
        </ol>
      )}
    </Panel>
  );
}
