import type { CallTable, Rows } from './call-table.js';
import { NO_FINGERPRINT } from './fingerprint.js';

/** Each call once, with those of a scope together and in time order. Copies of a span sort side by side. */
export function distinctRows(table: CallTable): Rows {
  const compare = (a: number, b: number): number => table.scope.at(a) - table.scope.at(b) || table.earlierFirst(a, b);
  // Most scopes hold a few calls, so dealing the rows into many piles leaves little to sort.
  const lastInPile = new Int32Array(table.length).fill(-1);
  const before = new Int32Array(table.length);
  for (let row = 0; row < table.length; row++) {
    const scope = table.scope.at(row);
    const pile = ((scope === NO_FINGERPRINT ? table.identity.at(row) : scope) >>> 0) % table.length;
    before[row] = lastInPile[pile] as number;
    lastInPile[pile] = row;
  }
  const distinct: number[] = [];
  for (const last of lastInPile) {
    const pile: number[] = [];
    for (let row = last; row >= 0; row = before[row] as number) pile.push(row);
    if (pile.length > 1) pile.sort(compare);
    pile.forEach((row, index) => {
      if (index === 0 || compare(row, pile[index - 1] as number) !== 0) distinct.push(row);
    });
  }
  return distinct;
}

/** The rows of each scope that has more than one call. `rows` must be in the order of `distinctRows`. */
export function* conversations(table: CallTable, rows: Rows): Generator<Rows> {
  for (let first = 0, end = 1; first < rows.length; first = end++) {
    const scope = table.scope.at(rows[first] as number);
    while (end < rows.length && table.scope.at(rows[end] as number) === scope) end += 1;
    if (scope !== NO_FINGERPRINT && end - first > 1) yield rows.slice(first, end);
  }
}

/**
 * A trace is a scope only if it came from the caller. Older spans also claim one that began with the server's own HTTP
 * span, so a call that is alone in a trace begun by a server span of its own service loses its scope.
 */
export function disownLocalTraces(table: CallTable, rows: Rows, tracesBegunLocally: Iterable<number>): void {
  const begunLocally = new Set(tracesBegunLocally);
  if (begunLocally.size === 0) return;
  const scopeAt = (index: number): number => table.scope.at(rows[index] ?? NaN);
  rows.forEach((row, index) => {
    const isAlone = scopeAt(index) !== scopeAt(index - 1) && scopeAt(index) !== scopeAt(index + 1);
    if (isAlone && begunLocally.has(table.localTrace.at(row))) table.scope.set(row, NO_FINGERPRINT);
  });
}
