import { LineChart } from 'echarts/charts';
import { GridComponent } from 'echarts/components';
import { type EChartsCoreOption, type EChartsType, init, use } from 'echarts/core';
import { LabelLayout } from 'echarts/features';
import { CanvasRenderer } from 'echarts/renderers';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { HotspotView, RankingView } from '../../live/protocol.ts';
import { formatFigure, hourOfDay } from '../words/formats.ts';
import { words } from '../words/words.ts';

use([LineChart, GridComponent, LabelLayout, CanvasRenderer]);

function curveOf({ trend, trendFrom }: HotspotView, until: number): number[][] {
  const from = Date.parse(trendFrom);
  return trend.map((heat, step) => [from + ((until - from) * step) / (trend.length - 1), heat]);
}

/** Sizes and colours come from the style sheet, so that the chart scales with the wall. */
function optionFor({ hotspots, time }: RankingView, style: CSSStyleDeclaration): EChartsCoreOption {
  const em = Number.parseFloat(style.fontSize);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const axisLabel = { color: colour('faint'), fontSize: 0.8 * em, margin: 0.5 * em };
  return {
    animation: false,
    textStyle: { fontFamily: style.fontFamily },
    grid: { left: 0, top: 0.8 * em, right: 5 * em, bottom: 0 },
    xAxis: {
      type: 'time',
      splitNumber: 3,
      axisLabel: { ...axisLabel, hideOverlap: true, formatter: (tick: number) => hourOfDay.format(tick) },
      axisLine: { lineStyle: { color: colour('line') } },
      axisTick: { show: false },
      splitLine: { show: false },
    },
    yAxis: {
      type: 'value',
      splitNumber: 4,
      max: 'dataMax',
      axisLine: { show: false, onZero: false },
      axisTick: { show: false },
      axisLabel: { ...axisLabel, showMaxLabel: false, formatter: formatFigure },
      splitLine: { showMaxLine: false, lineStyle: { color: colour('line') } },
    },
    series: hotspots.slice(0, 5).map((hotspot, at) => ({
      id: at,
      type: 'line',
      data: curveOf(hotspot, Date.parse(time)),
      color: colour(`place-${at + 1}`),
      z: 10 - at,
      silent: true,
      showSymbol: false,
      smooth: 0.2,
      lineStyle: { width: 0.14 * em },
      areaStyle: { opacity: at === 0 ? 0.08 : 0 },
      endLabel: {
        show: true,
        formatter: () => `${at + 1} ${hotspot.keywords[0] ?? ''}`,
        color: 'inherit',
        fontSize: 0.85 * em,
        lineHeight: 1.15 * em,
        distance: 0.4 * em,
        width: 4.6 * em,
        overflow: 'truncate',
      },
      labelLayout: { moveOverlap: 'shiftY' },
    })),
  };
}

/** The hottest stories on one scale, which shows one overtaking another as their sparklines cannot. */
export default function HeatChart({ ranking }: { ranking: RankingView }) {
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const draw = useEffectEvent(() => {
    if (!box.current) return;
    chart.current?.setOption(optionFor(ranking, getComputedStyle(box.current)), {
      replaceMerge: 'series',
    });
  });

  useEffect(() => {
    const instance = init(box.current);
    chart.current = instance;
    const resizes = new ResizeObserver(() => {
      instance.resize();
      draw();
    });
    resizes.observe(instance.getDom());
    return () => {
      resizes.disconnect();
      instance.dispose();
    };
  }, []);
  useEffect(() => draw(), [ranking]);

  return <div ref={box} className="chart" role="img" aria-label={words.heatChart} />;
}
