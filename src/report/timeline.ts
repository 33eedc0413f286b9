import type { CallTable, Rows } from './call-table.js';
import { countErrors } from './figures.js';
import { groupRows, latencyOf, type Latency } from './statistics.js';

const MAX_BUCKETS = 60;
const DAY_MS = 86_400_000;
const STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50].map((hundredths) => hundredths * 10),
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * 60_000),
];

export interface Bucket extends Latency {
  readonly start: string;
  readonly calls: number;
  readonly errors: number;
}

export interface Timeline {
  /** When the first and the last call started. */
  readonly from: string;
  readonly to: string;
  readonly bucket_ms: number;
  readonly buckets: readonly Bucket[];
}

export function timelineOf(table: CallTable, rows: Rows): Timeline | null {
  if (rows.length === 0) return null;
  const fromMs = rows.reduce((earliest, row) => Math.min(earliest, table.startMs.at(row)), Infinity);
  const toMs = rows.reduce((latest, row) => Math.max(latest, table.startMs.at(row)), -Infinity);
  const shortestMs = (toMs - fromMs) / (MAX_BUCKETS - 1);
  const stepMs = STEPS_MS.find((step) => step >= shortestMs) ?? Math.ceil(shortestMs / DAY_MS) * DAY_MS;

  const first = Math.floor(fromMs / stepMs);
  const bucketOf = (timeMs: number): number => Math.floor(timeMs / stepMs) - first;
  const groups = groupRows(rows, (row) => bucketOf(table.startMs.at(row)));
  const buckets = Array.from({ length: bucketOf(toMs) + 1 }, (_, index): Bucket => {
    const own = groups.get(index) ?? [];
    const start = new Date((first + index) * stepMs).toISOString();
    return { start, calls: own.length, errors: countErrors(table, own), ...latencyOf(table, own) };
  });
  return { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString(), bucket_ms: stepMs, buckets };
}
