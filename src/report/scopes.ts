import type { CallTable, Rows } from './call-table.js';
import { NO_FINGERPRINT } from './fingerprint.js';

export interface Scopes {
  /** Every call once, in the order of the table. */
  readonly distinct: Rows;
  /** The calls of each scope that has more than one, in time order. */
  readonly conversations: readonly Rows[];
}

export function scopesOf(table: CallTable): Scopes {
  const isCopy = new Uint8Array(table.length);
  const conversations: Rows[] = [];
  const compare = (a: number, b: number): number => table.scope.at(a) - table.scope.at(b) || table.earlierFirst(a, b);
  for (const pile of pilesOf(table)) {
    // Copies of a span sort side by side.
    const rows = pile.sort(compare).filter((row, index) => {
      if (index > 0 && compare(row, pile[index - 1] as number) === 0) isCopy[row] = 1;
      return !isCopy[row];
    });
    for (let first = 0, end = 1; first < rows.length; first = end++) {
      const scope = table.scope.at(rows[first] as number);
      while (end < rows.length && table.scope.at(rows[end] as number) === scope) end += 1;
      if (scope !== NO_FINGERPRINT && end - first > 1) conversations.push(rows.slice(first, end));
    }
  }
  const distinct: number[] = [];
  for (let row = 0; row < table.length; row++) if (!isCopy[row]) distinct.push(row);
  return { distinct, conversations };
}

/**
 * Deals the rows into piles by hash, so that a scope, or the copies of a span, end up in one. Most scopes hold few calls,
 * so this leaves little to sort. Piles of a single row are left out.
 */
function* pilesOf(table: CallTable): Generator<number[]> {
  const NONE = -1;
  const topOfPile = new Int32Array(4 * table.length).fill(NONE);
  const below = new Int32Array(table.length);
  const tallPiles: number[] = [];
  for (let row = 0; row < table.length; row++) {
    const scope = table.scope.at(row);
    const pile = ((scope === NO_FINGERPRINT ? table.identity.at(row) : scope) >>> 0) % topOfPile.length;
    const top = (below[row] = topOfPile[pile] as number);
    if (top !== NONE && below[top] === NONE) tallPiles.push(pile);
    topOfPile[pile] = row;
  }
  for (const pile of tallPiles) {
    const rows: number[] = [];
    for (let row = topOfPile[pile] as number; row !== NONE; row = below[row] as number) rows.push(row);
    yield rows;
  }
}

/**
 * A trace is a scope only if it came from the caller. Older spans also claim one that began with the server's own HTTP
 * span, so a call that is alone in a trace begun by a server span of its own service loses its scope.
 */
export function disownLocalTraces(table: CallTable, scopes: Scopes, tracesBegunLocally: Iterable<number>): void {
  const begunLocally = new Set(tracesBegunLocally);
  if (begunLocally.size === 0) return;
  for (const [first = 0] of scopes.conversations) begunLocally.delete(table.localTrace.at(first));
  for (const row of scopes.distinct) {
    if (begunLocally.has(table.localTrace.at(row))) table.scope.set(row, NO_FINGERPRINT);
  }
}
