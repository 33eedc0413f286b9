import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import type { ReleaseChange } from '../../../report/analysis/releases.js';
import type { Bucket, Timeline } from '../../../report/analysis/timeline.js';
import { sumOf } from '../../../report/statistics.js';
import { go, hrefNarrowed } from '../address.js';
import { source } from '../data/source.js';
import { labelsOf, releaseInWords } from './marks.js';

/** In pixels. The plot lies between `left`, `top` and `right`, and the labels of releases above it. */
const BOX = { height: 148, left: 54, top: 20, right: 28 };
const DAY_MS = 86_400_000;
const TIME_STEPS_MS = [
  ...[1, 2, 5].flatMap((own) => [own, own * 10, own * 100]),
  ...[1, 2, 5, 10, 15, 30].flatMap((own) => [own * 1000, own * 60_000]),
  ...[1, 2, 3, 6, 12].map((hours) => hours * 3_600_000),
  ...[1, 2, 7, 14, 30, 90, 365, 3650, 36_500].map((days) => days * DAY_MS),
].sort((a, b) => a - b);
const DAY = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export interface Series {
  /** The name of a colour in the style sheet. */
  readonly colour: string;
  readonly valueIn: (bucket: Bucket) => number | null;
}

export interface Drawing {
  /** Bars are stacked, the first at the bottom. */
  readonly shape: 'bars' | 'lines';
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  /** The axis reaches at least this, so that nothing looks like much. */
  readonly leastTop: number;
}

interface PlotProps {
  readonly label: string;
  readonly drawing: Drawing;
  readonly timeline: Timeline;
  /** Within the timeline, the earliest first. */
  readonly releases: readonly ReleaseChange[];
  readonly onHover: (index: number | undefined) => void;
  /** Laid over the plot. */
  readonly children: ComponentChildren;
}

export function Plot({ label, drawing, timeline, releases, onHover, children }: PlotProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [width, setWidth] = useState(0);
  const range = useRef<[number, number]>([0, 1]);
  const [fromMs, toMs] = (range.current = rangeOf(timeline));

  useLayoutEffect(() => {
    const own = element.current as HTMLDivElement;
    const made = (plot.current = new uPlot(optionsFor(drawing, range, onHover), [[]], own));
    const resize = (): void => {
      made.setSize({ width: own.clientWidth, height: BOX.height });
      setWidth(own.clientWidth);
    };
    const [observer, scheme] = [new ResizeObserver(resize), matchMedia('(prefers-color-scheme: dark)')];
    resize();
    observer.observe(own);
    scheme.addEventListener('change', resize);
    return () => {
      observer.disconnect();
      scheme.removeEventListener('change', resize);
      made.destroy();
    };
  }, []);
  useLayoutEffect(() => plot.current?.setData(dataOf(drawing, timeline)), [timeline]);

  const plotWidth = width - BOX.left - BOX.right;
  const xs = releases.map(({ time }) => BOX.left + (plotWidth * (Date.parse(time) - fromMs)) / (toMs - fromMs));
  return (
    <div class="plot" role="img" aria-label={label}>
      <div ref={element} />
      {[...new Set(xs.map(Math.round))].map((left) => (
        <i class="release" style={{ left: `${left}px` }} />
      ))}
      {labelsOf(releases.map(releaseInWords), xs, width).map(({ text, leftPx }) => (
        <span class="release" style={{ left: `${leftPx}px` }}>
          {text}
        </span>
      ))}
      {children}
    </div>
  );
}

export function rangeOf({ buckets, bucket_ms, from }: Timeline): [fromMs: number, toMs: number] {
  const fromMs = Date.parse(buckets[0]?.start ?? from);
  return [fromMs, fromMs + buckets.length * bucket_ms];
}

/** The last series comes first, as each bar is drawn from the axis up, over the taller one behind it. */
function dataOf({ shape, series }: Drawing, { buckets, bucket_ms }: Timeline): uPlot.AlignedData {
  const values = series.map(({ valueIn }, index) => {
    const topIn = (bucket: Bucket): number | null =>
      valueIn(bucket) ? sumOf(series.slice(0, index + 1), (own) => own.valueIn(bucket) ?? 0) : null;
    return buckets.map(shape === 'lines' ? valueIn : topIn);
  });
  return [buckets.map(({ start }) => Date.parse(start) + bucket_ms / 2), ...values.reverse()];
}

function optionsFor(
  { shape, series, format, leastTop }: Drawing,
  range: { current: [number, number] },
  onHover: PlotProps['onHover'],
): uPlot.Options {
  const colourOf = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  const axis = {
    stroke: colourOf('muted'),
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    ticks: { show: false },
  };
  const bars = uPlot.paths.bars?.({ size: [0.8, 28] });
  const zoom = (plot: uPlot): void => {
    const { select } = plot;
    const [since, until] = [select.left, select.left + select.width].map((x) =>
      new Date(plot.posToVal(x, 'x')).toISOString(),
    );
    if (select.width > 0 && since !== until) go(hrefNarrowed({ since, until }));
  };
  return {
    width: 0,
    height: BOX.height,
    padding: [BOX.top, BOX.right, 0, 0],
    legend: { show: false },
    cursor: {
      y: false,
      points: { show: false },
      sync: {
        key: 'time',
        filters: { pub: (type) => type === 'mousemove' || type === 'mouseleave' },
      },
      drag: { x: source.isLive, setScale: false, dist: 8 },
    },
    scales: {
      x: { time: false, range: () => range.current },
      y: { range: (_, __, most) => [0, Math.max(most ?? 0, leastTop) * 1.04] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        gap: 4,
        space: 64,
        incrs: TIME_STEPS_MS,
        grid: { show: false },
        values: (_, times, __, ___, step) => times.map((time) => timeOnAxis(time, step)),
      },
      {
        ...axis,
        size: BOX.left,
        gap: 4,
        space: 26,
        grid: { stroke: colourOf('line'), width: 1 },
        values: (_, values) => values.map(format),
      },
    ],
    series: [
      {},
      ...series.toReversed().map(({ colour }): uPlot.Series =>
        shape === 'bars'
          ? { fill: colourOf(colour), width: 0, paths: bars, points: { show: false } }
          : {
              stroke: colourOf(colour),
              width: 1.5,
              points: { show: true, size: 3.5, width: 0, fill: colourOf(colour) },
            },
      ),
    ],
    hooks: {
      setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)],
      setSelect: [
        (plot) => {
          zoom(plot);
          plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
        },
      ],
    },
  };
}

function timeOnAxis(timeMs: number, stepMs: number): string {
  if (timeMs % DAY_MS === 0) return DAY.format(timeMs);
  const clock = new Date(timeMs).toISOString();
  return stepMs < 1000 ? clock.slice(14, 23) : clock.slice(11, stepMs < 60_000 ? 19 : 16);
}
