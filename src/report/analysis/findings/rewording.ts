import { CONTINUES, EMPTY, SHARES_SCOPE } from '../../store/marks.js';
import { countMarked, marked, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';

const MIN_SEARCHES = 4;
const MIN_WORDINGS = 3;
/** Longer than a slow model thinks. A search that comes later is for something else. */
const ANOTHER_SEARCH_MS = 5 * 60_000;

/** Runs of a tool's calls, each in one scope, that asked in one way after another and found nothing. */
export function rewordings(table: Table, calls: Rows, polls: () => ReadonlySet<number>): Rows[] {
  if (countMarked(table, calls, EMPTY) < MIN_SEARCHES) return [];
  const open = new Map<number, number[]>();
  const runs: number[][] = [];
  for (const row of marked(table, calls, SHARES_SCOPE)) {
    const scope = table.scope.at(row);
    if ((table.marks.at(row) & (EMPTY | CONTINUES)) !== EMPTY) {
      open.delete(scope);
      continue;
    }
    const run = open.get(scope);
    const pauseMs = run ? table.startMs.at(row) - table.endMs.at(run.at(-1) as number) : Infinity;
    if (!run || pauseMs > ANOTHER_SEARCH_MS) open.set(scope, [row]);
    // A call that began before the last had its answer is no reaction to that answer.
    else if (pauseMs >= 0 && run.push(row) === MIN_SEARCHES) runs.push(run);
  }
  if (runs.length === 0) return [];
  const polled = polls();
  return runs
    .map((run) => Uint32Array.from(run.filter((row) => !polled.has(table.sameCall.at(row)))))
    .filter(
      (run) => run.length >= MIN_SEARCHES && new Set(run.map((row) => table.sameCall.at(row))).size >= MIN_WORDINGS,
    );
}
