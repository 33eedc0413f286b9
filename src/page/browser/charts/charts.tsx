import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Figures } from '../../../report/analysis/figures.js';
import type { ReleaseChange } from '../../../report/analysis/releases.js';
import type { Bucket, Timeline } from '../../../report/analysis/timeline.js';
import { count, duration, percent, timestamp } from '../../../report/format.js';
import { emptyRateOf, retryRateOf } from '../../../report/view/tables.js';
import { hrefTo } from '../address.js';
import { source } from '../data/source.js';
import { releaseInWords } from './marks.js';
import { Plot, rangeOf, type Drawing } from './plot.js';

const MOST_RELEASES_NAMED = 12;

/** Of the whole period, or of the part that the pointer is on. */
type Part = Figures | Bucket;

interface Figure {
  readonly title: string;
  readonly colour?: string;
  /** False for a figure that only the whole period has. */
  readonly text: (part: Part) => string | false;
  /** Whether the totals call for it. */
  readonly isShown?: (totals: Figures) => boolean;
}

interface Chart {
  readonly title: string;
  readonly lead: Figure;
  readonly figures: readonly Figure[];
  readonly drawing: Drawing;
}

const rateOf = (calls: number, part: Part): number | null => (part.calls > 0 ? calls / part.calls : null);
/** As the filter of that name counts, to which a timeout is a cancelled call. */
const failed = (part: Part): number => part.errors + part.unflagged_errors;
const lost = (part: Part): number => failed(part) + part.timed_out;
const isWhole = (part: Part): part is Figures => 'outcomes' in part;

const TROUBLES = [
  { title: 'Errors', colour: 'errors', callsIn: (part: Part) => part.errors },
  { title: 'Unflagged', colour: 'unflagged', callsIn: (part: Part) => part.unflagged_errors },
  { title: 'Timeouts', colour: 'timeouts', callsIn: (part: Part) => part.timed_out },
];

const CHARTS: readonly Chart[] = [
  {
    title: 'Calls',
    lead: { title: '', text: (part) => count(part.calls) },
    figures: [
      { title: 'Failed', colour: 'errors', text: (part) => count(failed(part)) },
      {
        title: 'Timed out',
        colour: 'timeouts',
        text: (part) => count(part.timed_out),
        isShown: (totals) => totals.timed_out > 0,
      },
      { title: 'First try', text: (part) => isWhole(part) && percent(part.first_call_success) },
      { title: 'Retries', text: (part) => percent(retryRateOf(part)) },
      {
        title: 'Cancelled',
        text: (part) => isWhole(part) && percent(part.cancelled_rate),
        isShown: (totals) => totals.cancelled > totals.timed_out,
      },
    ],
    drawing: {
      shape: 'bars',
      series: [
        { colour: 'errors', valueIn: failed },
        { colour: 'timeouts', valueIn: (bucket) => bucket.timed_out },
        { colour: 'calls', valueIn: (bucket) => bucket.calls - lost(bucket) },
      ],
      format: (calls) => (Number.isInteger(calls) ? calls.toLocaleString('en-US', { notation: 'compact' }) : ''),
      leastTop: 2,
    },
  },
  {
    title: 'Trouble',
    lead: { title: 'failed or timed out', text: (part) => percent(rateOf(lost(part), part)) },
    figures: [
      ...TROUBLES.map(({ title, colour, callsIn }): Figure => ({
        title,
        colour,
        text: (part) => percent(rateOf(callsIn(part), part)),
        isShown: (totals) => colour === 'errors' || callsIn(totals) > 0,
      })),
      {
        title: 'Empty',
        colour: 'empty',
        text: (part) => percent(isWhole(part) ? emptyRateOf(part) : rateOf(part.empty, part)),
      },
    ],
    drawing: {
      shape: 'bars',
      series: [...TROUBLES, { colour: 'empty', callsIn: (part: Part) => part.empty }].map(({ colour, callsIn }) => ({
        colour,
        valueIn: (bucket) => rateOf(callsIn(bucket), bucket),
      })),
      format: percent,
      leastTop: 0.1,
    },
  },
  {
    title: 'Latency',
    lead: { title: 'p95', text: (part) => duration(part.p95_ms) },
    figures: [
      { title: 'p50', colour: 'p50', text: (part) => duration(part.p50_ms) },
      { title: 'p95', colour: 'p95', text: (part) => duration(part.p95_ms) },
      { title: 'p99', text: (part) => duration(part.p99_ms) },
    ],
    drawing: {
      shape: 'lines',
      series: [
        { colour: 'p50', valueIn: (bucket) => bucket.p50_ms },
        { colour: 'p95', valueIn: (bucket) => bucket.p95_ms },
      ],
      format: duration,
      leastTop: 1,
    },
  },
];

interface Props {
  readonly totals: Figures;
  readonly timeline: Timeline;
  readonly releases: readonly ReleaseChange[];
}

function FigureList({ figures, part }: { figures: readonly Figure[]; part: Part }): VNode {
  return (
    <dl>
      {figures
        .filter(({ text }) => text(part) !== false)
        .map(({ title, colour, text }) => (
          <div key={title}>
            <dt class={colour && 'swatch'} style={colour && { '--swatch': `var(--${colour})` }}>
              {title}
            </dt>
            <dd>{text(part)}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Charts({ totals, timeline, releases: all }: Props): VNode {
  const [fromMs, toMs] = rangeOf(timeline);
  const releases = all.filter(({ time }) => Date.parse(time) >= fromMs && Date.parse(time) < toMs);
  const [hovered, setHovered] = useState<number>();
  const bucket = timeline.buckets[hovered ?? -1];
  const step = duration(timeline.bucket_ms);
  const period = `${timestamp(timeline.from)} to ${timestamp(timeline.to)} UTC, in steps of ${step}`;
  const unnamed = Math.max(0, releases.length - MOST_RELEASES_NAMED);
  return (
    <section class="card charts" aria-label="Over time">
      {CHARTS.map(({ title, lead, figures: own, drawing }) => {
        const figures = own.filter(({ isShown }) => isShown?.(totals) ?? true);
        return (
          <div class="chart">
            <h2>{title}</h2>
            <p class="lead">
              <b>{lead.text(totals)}</b> <small>{lead.title}</small>
            </p>
            <FigureList figures={figures} part={totals} />
            <Plot
              label={`${title} over time`}
              drawing={drawing}
              timeline={timeline}
              releases={releases}
              onHover={setHovered}
            >
              {bucket && (
                <div class={`readout ${hovered! < timeline.buckets.length / 2 ? 'right' : 'left'}`}>
                  <p>{timestamp(bucket.start)}</p>
                  <FigureList
                    figures={[
                      { title: 'Calls', text: ({ calls }) => count(calls) },
                      ...figures.filter(({ colour }) => colour),
                    ]}
                    part={bucket}
                  />
                </div>
              )}
            </Plot>
          </div>
        );
      })}
      <div class="foot">
        <small class="period">
          {period}
          {source.isLive && <span class="hint">. Drag across a chart to look closer.</span>}
        </small>
        {releases.length > 0 && (
          <small class="releases">
            <a href={hrefTo('releases')}>Releases</a>
            {unnamed > 0 && <span>{count(unnamed)} earlier</span>}
            {releases.slice(unnamed).map((change, index) => (
              <span>
                {releases.length > 1 && `${unnamed + index + 1}. `}
                <b>{releaseInWords(change)}</b> {timestamp(change.time)}
              </span>
            ))}
          </small>
        )}
      </div>
    </section>
  );
}
