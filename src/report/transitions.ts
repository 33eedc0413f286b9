import type { CallTable, Rows } from './call-table.js';
import { compareText } from './statistics.js';

export interface Transition {
  readonly from: string;
  readonly to: string;
  count: number;
}

/** Which tool is called next in the same scope, the most frequent pair first. Either call may be the selected one. */
export function transitionsOf(table: CallTable, conversations: readonly Rows[]): Transition[] {
  const pairs = new Map<string, Transition>();
  for (const scope of conversations) {
    for (const [index, row] of scope.entries()) {
      const next = scope[index + 1];
      // A call made while the last was still running did not follow from its answer.
      if (next === undefined || table.startMs.at(next) < table.endMs.at(row)) continue;
      if (!table.selected.at(row) && !table.selected.at(next)) continue;
      const [from, to] = [table.tool.at(row), table.tool.at(next)];
      const key = JSON.stringify([from, to]);
      const pair = pairs.get(key);
      if (pair) pair.count += 1;
      else pairs.set(key, { from, to, count: 1 });
    }
  }
  return [...pairs.values()].sort(
    (a, b) => b.count - a.count || compareText(a.from, b.from) || compareText(a.to, b.to),
  );
}
