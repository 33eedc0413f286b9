export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.reduce((count, item) => (test(item) ? count + 1 : count), 0);
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

/** How often each name occurs, the most frequent first. */
export function ranked<Name extends string>(names: readonly Name[]): [name: Name, count: number][] {
  const counts = new Map<Name, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return mostFirst(counts);
}

export function mostFirst<Name extends string>(counts: Map<Name, number>): [name: Name, count: number][] {
  return [...counts].sort(([nameA, a], [nameB, b]) => b - a || compareText(nameA, nameB));
}

/** By code unit, so that the order does not depend on the locale. */
export function compareText(a: string | null, b: string | null): number {
  return (a ?? '') < (b ?? '') ? -1 : Number((a ?? '') > (b ?? ''));
}

export function sortedValues<Item>(items: readonly Item[], valueOf: (item: Item) => number): Float64Array {
  const values = new Float64Array(items.length);
  items.forEach((item, index) => (values[index] = valueOf(item)));
  return values.sort();
}

/** By nearest rank, so it is one of the values. */
export function percentile(sorted: Float64Array, rank: number): number | null {
  return sorted[Math.ceil((rank * sorted.length) / 100) - 1] ?? null;
}

export interface Latency {
  readonly p50_ms: number | null;
  readonly p95_ms: number | null;
  readonly p99_ms: number | null;
}

export function latencyOf(table: { durationMs(row: number): number }, rows: readonly number[]): Latency {
  const sorted = sortedValues(rows, (row) => table.durationMs(row));
  return { p50_ms: percentile(sorted, 50), p95_ms: percentile(sorted, 95), p99_ms: percentile(sorted, 99) };
}
