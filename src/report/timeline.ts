import type { CallTable, Rows } from './call-table.js';
import { countsOf, type Counts } from './figures.js';
import { groupBy, latencyOf, type Latency } from './statistics.js';
import type { JudgedCalls } from './traffic.js';

const MAX_BUCKETS = 60;
const DAY_MS = 86_400_000;
const STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50].map((hundredths) => hundredths * 10),
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * 60_000),
];

export interface Bucket extends Readonly<Counts>, Latency {
  readonly start: string;
}

export interface Timeline {
  /** When the first and the last call started. */
  readonly from: string;
  readonly to: string;
  readonly bucket_ms: number;
  readonly buckets: readonly Bucket[];
}

interface Period {
  readonly fromMs: number;
  readonly toMs: number;
}

export function periodOf({ startMs }: CallTable, rows: Rows): Period {
  return {
    fromMs: rows.reduce((earliest, row) => Math.min(earliest, startMs.at(row)), Infinity),
    toMs: rows.reduce((latest, row) => Math.max(latest, startMs.at(row)), -Infinity),
  };
}

export function timelineOf(judged: JudgedCalls, rows: Rows, { fromMs, toMs }: Period): Timeline {
  const { table } = judged;
  const shortestMs = (toMs - fromMs) / (MAX_BUCKETS - 1);
  const stepMs = STEPS_MS.find((step) => step >= shortestMs) ?? Math.ceil(shortestMs / DAY_MS) * DAY_MS;

  const first = Math.floor(fromMs / stepMs);
  const bucketOf = (timeMs: number): number => Math.floor(timeMs / stepMs) - first;
  const groups = groupBy(rows, (row) => bucketOf(table.startMs.at(row)));
  const buckets = Array.from({ length: bucketOf(toMs) + 1 }, (_, index): Bucket => {
    const own = groups.get(index) ?? [];
    const start = new Date((first + index) * stepMs).toISOString();
    return { start, ...countsOf(judged, own), ...latencyOf(table, own) };
  });
  return { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString(), bucket_ms: stepMs, buckets };
}
