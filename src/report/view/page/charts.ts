import type { Bucket, Timeline } from '../../timeline.js';
import { count, duration, timestamp } from '../../format.js';
import { markup, type Markup } from './markup.js';

const WIDTH = 360;
const HEIGHT = 150;
const PLOT = { left: 50, right: 356, top: 10, bottom: 128 };

interface Series {
  /** Also its CSS class. */
  readonly name: string;
  readonly value: (bucket: Bucket) => number | null;
}

interface Point {
  readonly x: number;
  readonly y: number;
  readonly tooltip: string;
}

interface Chart {
  readonly title: string;
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  readonly draw: (points: readonly Point[], slotWidth: number) => Markup;
}

const CHARTS: readonly Chart[] = [
  { title: 'Calls', series: [{ name: 'calls', value: (bucket) => bucket.calls }], format: count, draw: bars },
  { title: 'Errors', series: [{ name: 'errors', value: (bucket) => bucket.errors }], format: count, draw: bars },
  {
    title: 'Latency',
    series: [
      { name: 'p95', value: (bucket) => bucket.p95_ms },
      { name: 'p50', value: (bucket) => bucket.p50_ms },
    ],
    format: duration,
    draw: line,
  },
];

export function charts(timeline: Timeline): Markup {
  return markup`<div class="charts">${CHARTS.map((chart) => figure(chart, timeline))}</div>`;
}

function figure({ title, series, format, draw }: Chart, timeline: Timeline): Markup {
  const { buckets } = timeline;
  const top = axisTop(Math.max(...series.flatMap(({ value }) => buckets.map((bucket) => value(bucket) ?? 0))));
  const slotWidth = (PLOT.right - PLOT.left) / buckets.length;
  const yOf = (value: number): number => rounded(PLOT.bottom - (value / top) * (PLOT.bottom - PLOT.top));

  const grid = [0, top / 2, top].map(
    (value) => markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${yOf(value)}" y2="${yOf(value)}"/>
<text x="${PLOT.left - 6}" y="${yOf(value) + 3}" text-anchor="end">${format(value)}</text>`,
  );
  const plots = series.map(({ name, value }) => {
    const points = buckets.flatMap((bucket, index): Point[] => {
      const measured = value(bucket);
      if (measured === null) return [];
      const tooltip = `${timestamp(bucket.start)} UTC, ${name}: ${format(measured)}`;
      return [{ x: rounded(PLOT.left + (index + 0.5) * slotWidth), y: yOf(measured), tooltip }];
    });
    return markup`<g class="${name}">${draw(points, slotWidth)}</g>`;
  });
  const key = series.length > 1 && series.map(({ name }) => markup` <b class="${name}">${name}</b>`);

  return markup`<figure class="card">
<figcaption>${title} <small>per ${duration(timeline.bucket_ms)}${key}</small></figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title} over time">${grid}${plots}
<text x="${PLOT.left}" y="${HEIGHT - 5}">${axisTime(timeline.from, timeline)}</text>
<text x="${PLOT.right}" y="${HEIGHT - 5}" text-anchor="end">${axisTime(timeline.to, timeline)}</text>
</svg></figure>`;
}

function bars(points: readonly Point[], slotWidth: number): Markup {
  const width = rounded(Math.min(slotWidth * 0.78, 24));
  return markup`${points.map(
    ({ x, y, tooltip }) =>
      markup`<rect x="${rounded(x - width / 2)}" y="${y}" width="${width}" height="${rounded(PLOT.bottom - y)}" rx="1"><title>${tooltip}</title></rect>`,
  )}`;
}

function line(points: readonly Point[]): Markup {
  const dots = points.map(
    ({ x, y, tooltip }) => markup`<circle cx="${x}" cy="${y}" r="1.8"><title>${tooltip}</title></circle>`,
  );
  return markup`<polyline points="${points.map(({ x, y }) => `${x},${y}`).join(' ')}"/>${dots}`;
}

/** A round number at or above the highest value, whose half is a whole number too. */
function axisTop(highest: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  const steps = magnitude > 1 ? [1, 2, 3, 4, 6, 8] : [2, 4, 6, 8];
  return (steps.find((step) => step * magnitude >= highest) ?? 10) * magnitude;
}

function axisTime(iso: string, { from, to, bucket_ms }: Timeline): string {
  if (from.slice(0, 10) !== to.slice(0, 10)) return timestamp(iso).slice(0, 16);
  return iso.slice(11, bucket_ms < 1000 ? 23 : 19);
}

function rounded(coordinate: number): number {
  return Math.round(coordinate * 10) / 10;
}
