import type { CallTable, Rows } from './call-table.js';

export function groupRows<Key>(rows: Rows, keyOf: (row: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

export function countRows(rows: Rows, test: (row: number) => boolean): number {
  return rows.reduce((count, row) => (test(row) ? count + 1 : count), 0);
}

/** How often each name occurs, the most frequent first. */
export function ranked<Name extends string>(names: readonly Name[]): [name: Name, count: number][] {
  const counts = new Map<Name, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([nameA, a], [nameB, b]) => b - a || compareText(nameA, nameB));
}

/** By code unit, so that the order does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export interface Latency {
  readonly p50_ms: number | null;
  readonly p95_ms: number | null;
  readonly p99_ms: number | null;
}

/** Nearest-rank percentiles: each is the duration of a real call. */
export function latencyOf(table: CallTable, rows: Rows): Latency {
  const sorted = new Float64Array(rows).map((row) => table.durationMs(row)).sort();
  const percentile = (rank: number): number | null => sorted[Math.ceil((rank * sorted.length) / 100) - 1] ?? null;
  return { p50_ms: percentile(50), p95_ms: percentile(95), p99_ms: percentile(99) };
}
