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

/** Adds up the counts of each name, and puts the most frequent first. */
export function ranked<Name extends string>(counts: readonly (readonly [Name, number])[]): [Name, number][] {
  const sums = new Map<Name, number>();
  for (const [name, count] of counts) sums.set(name, (sums.get(name) ?? 0) + count);
  return [...sums].sort(([nameA, a], [nameB, b]) => b - a || compareText(nameA, nameB));
}

/** By code unit, so that the order does not depend on the locale. */
export function compareText(a: string | null, b: string | null): number {
  return (a ?? '') < (b ?? '') ? -1 : Number((a ?? '') > (b ?? ''));
}

/** The first index below `length` that passes a test which all later ones pass too, or else `length`. */
export function firstIndex(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** By nearest rank, so it is one of the values. It reorders them: Hoare's selection is many times quicker than a sort. */
export function percentile(values: Float64Array, rank: number): number | null {
  const wanted = Math.ceil((rank * values.length) / 100) - 1;
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))] as number;
    let [left, right] = [low, high];
    while (left <= right) {
      while ((values[left] as number) < pivot) left += 1;
      while ((values[right] as number) > pivot) right -= 1;
      if (left > right) break;
      const swapped = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = swapped;
    }
    if (right < wanted) low = left;
    if (wanted < left) high = right;
  }
  return values[wanted] ?? null;
}
