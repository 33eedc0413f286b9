import type { ReleaseChange } from '../../analysis/releases.js';
import type { Bucket, Timeline } from '../../analysis/timeline.js';
import { count, duration, shortened, timestamp } from '../../format.js';
import { sumOf } from '../../statistics.js';
import { markup, type Markup } from './markup.js';

const WIDTH = 360;
const HEIGHT = 150;
const PLOT = { left: 44, right: 356, top: 16, bottom: 128 };
const MOST_RELEASES = 12;
/** The room that a release's name takes, and the characters that fit in it. */
const RELEASE_LABEL = { width: 56, length: 9 };

interface Series {
  /** Also its CSS class. */
  readonly name: string;
  /** Null leaves no mark. */
  readonly value: (bucket: Bucket) => number | null;
}

interface Point {
  readonly x: number;
  readonly y: number;
  /** Where its bar starts. */
  readonly baseY: number;
  readonly tooltip: string;
}

interface Chart {
  readonly title: string;
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  /** Bars are stacked. */
  readonly draw: typeof bars | typeof line;
}

const CHARTS: readonly Chart[] = [
  { title: 'Calls', series: [{ name: 'calls', value: (bucket) => bucket.calls }], format: count, draw: bars },
  {
    title: 'Trouble',
    series: [
      { name: 'errors', value: (bucket) => bucket.errors },
      { name: 'unflagged', value: (bucket) => bucket.unflagged_errors || null },
      { name: 'empty', value: (bucket) => bucket.empty || null },
    ],
    format: count,
    draw: bars,
  },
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

export function charts(timeline: Timeline, releases: readonly ReleaseChange[]): Markup {
  const marks = releaseMarks(timeline, releases.slice(-MOST_RELEASES));
  return markup`<div class="charts">${CHARTS.map((chart) => figure(chart, timeline, marks))}</div>`;
}

function figure({ title, series: all, format, draw }: Chart, timeline: Timeline, marks: readonly Markup[]): Markup {
  const { buckets } = timeline;
  const series = all.filter(({ value }) => buckets.some((bucket) => value(bucket) !== null));
  const baseOf = (bucket: Bucket, level: number): number =>
    draw === bars ? sumOf(series.slice(0, level), ({ value }) => value(bucket) ?? 0) : 0;
  const heights = series.flatMap(({ value }, level) => buckets.map((one) => baseOf(one, level) + (value(one) ?? 0)));
  const top = axisTop(Math.max(...heights));
  const slotWidth = (PLOT.right - PLOT.left) / buckets.length;
  const yOf = (value: number): number => rounded(PLOT.bottom - (value / top) * (PLOT.bottom - PLOT.top));

  const grid = [0, top / 2, top].map(
    (value) => markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${yOf(value)}" y2="${yOf(value)}"/>
<text x="${PLOT.left - 6}" y="${yOf(value) + 3}" text-anchor="end">${format(value)}</text>`,
  );
  const plots = series.map(({ name, value }, level) => {
    const points = buckets.flatMap((bucket, index): Point[] => {
      const [measured, base] = [value(bucket), baseOf(bucket, level)];
      if (measured === null) return [];
      const tooltip = `${timestamp(bucket.start)} UTC, ${name}: ${format(measured)}`;
      return [
        { x: rounded(PLOT.left + (index + 0.5) * slotWidth), y: yOf(base + measured), baseY: yOf(base), tooltip },
      ];
    });
    return markup`<g class="${name}">${draw(points, slotWidth)}</g>`;
  });
  const key = all.length > 1 && series.map(({ name }) => markup` <b class="${name}">${name}</b>`);

  return markup`<figure class="card">
<figcaption>${title} <small>per ${duration(timeline.bucket_ms)}${key}</small></figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title} over time">${grid}${plots}${marks}
<text x="${PLOT.left}" y="${HEIGHT - 5}">${axisTime(timeline.from, timeline)}</text>
<text x="${PLOT.right}" y="${HEIGHT - 5}" text-anchor="end">${axisTime(timeline.to, timeline)}</text>
</svg></figure>`;
}

/** A line at each release's first call. Where their names would collide, the later one is shown. */
function releaseMarks({ buckets, bucket_ms }: Timeline, releases: readonly ReleaseChange[]): Markup[] {
  const startMs = Date.parse(buckets[0]?.start ?? '');
  const xOf = ({ time }: ReleaseChange): number =>
    rounded(PLOT.left + ((Date.parse(time) - startMs) / (buckets.length * bucket_ms)) * (PLOT.right - PLOT.left));
  return releases.map((release, index) => {
    const [x, next] = [xOf(release), releases[index + 1]];
    const anchor = x > PLOT.right - RELEASE_LABEL.width / 2 ? 'end' : 'middle';
    const name = (!next || xOf(next) - x >= RELEASE_LABEL.width) && shortened(release.release, RELEASE_LABEL.length);
    return markup`<g class="release"><title>${release.is_rollback ? 'Rollback to' : 'Release'} ${release.release}, from ${timestamp(release.time)} UTC</title>
<path d="M${x} ${PLOT.top - 3}V${PLOT.bottom}"/><text x="${x}" y="${PLOT.top - 6}" text-anchor="${anchor}">${name}</text></g>`;
  });
}

function bars(points: readonly Point[], slotWidth: number): Markup {
  const width = rounded(Math.min(slotWidth * 0.78, 24));
  return markup`${points.map(
    ({ x, y, baseY, tooltip }) =>
      markup`<rect x="${rounded(x - width / 2)}" y="${y}" width="${width}" height="${rounded(baseY - y)}"><title>${tooltip}</title></rect>`,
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
