import { TIMED_OUT } from '../store/marks.js';
import { between, countMarked, first, last, type Rows } from '../store/rows.js';
import type { Table } from '../store/table.js';
import { countsOf, latencyOf, type Counts, type Latency } from './figures.js';

const MAX_BUCKETS = 60;
const DAY_MS = 86_400_000;
const STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50].map((hundredths) => hundredths * 10),
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * 60_000),
];

export interface Bucket extends Readonly<Counts>, Latency {
  readonly start: string;
  readonly timed_out: number;
}

export interface Timeline {
  /** When the first and the last call started. */
  readonly from: string;
  readonly to: string;
  readonly bucket_ms: number;
  readonly buckets: readonly Bucket[];
}

/** It covers the period of the calls in `period`, so that the charts of several tools can be set side by side. */
export function timelineOf(table: Table, rows: Rows, period = rows): Timeline | null {
  if (period.length === 0) return null;
  const [fromMs, toMs] = [table.startMs.at(first(period)), table.startMs.at(last(period))];
  const shortestMs = (toMs - fromMs) / (MAX_BUCKETS - 1);
  const stepMs = STEPS_MS.find((step) => step >= shortestMs) ?? Math.ceil(shortestMs / DAY_MS) * DAY_MS;

  const firstStep = Math.floor(fromMs / stepMs);
  const buckets = Array.from({ length: Math.floor(toMs / stepMs) - firstStep + 1 }, (_, index): Bucket => {
    const startMs = (firstStep + index) * stepMs;
    const own = between(table, rows, startMs, startMs + stepMs);
    const counts = { ...countsOf(table, own), timed_out: countMarked(table, own, TIMED_OUT) };
    return { start: new Date(startMs).toISOString(), ...counts, ...latencyOf(table, own) };
  });
  return { from: table.time(first(period)), to: table.time(last(period)), bucket_ms: stepMs, buckets };
}
