import type { CallTable, Rows } from './call-table.js';
import { countOf } from './statistics.js';

const MIN_CALLS = 10;
/** Fewer are polling, or one caller's dead end. */
const MIN_DIFFERENT_SEARCHES = 3;
const MAX_CHANCE = 0.001;

/** A tool's latest calls, of which none got anywhere. */
export interface Outage {
  readonly since: string;
  readonly calls: number;
  readonly empty: number;
  readonly timed_out: number;
}

export function outageOf(table: CallTable, rows: Rows): Outage | null {
  // Bad arguments and a change of mind are the caller's doing, and say nothing of the tool. A timeout does.
  const telling = rows.filter((row) => {
    const outcome = table.outcome.at(row);
    return outcome === 'cancelled' ? table.timedOut.at(row) : outcome !== 'invalid_arguments';
  });
  const lastGoodMs = telling.reduce(
    (latest, row) => (table.trouble.at(row) ? latest : Math.max(latest, table.startMs.at(row))),
    -Infinity,
  );
  const run = telling.filter((row) => table.startMs.at(row) > lastGoodMs);
  if (run.length < MIN_CALLS) return null;

  const earlier = telling.length - run.length;
  const earlierTrouble = countOf(telling, (row) => table.trouble.at(row)) - run.length;
  // Laplace's estimate, which is one half when there is nothing to go by.
  const usualRate = (earlierTrouble + 1) / (earlier + 2);
  if (usualRate ** run.length > MAX_CHANCE) return null;

  const empty = countOf(run, (row) => table.trouble.at(row) === 'empty');
  const searches = new Set(run.map((row) => table.argsHash.at(row))).size;
  if (run.length - empty < MIN_CALLS && searches < MIN_DIFFERENT_SEARCHES) return null;
  const sinceMs = run.reduce((earliest, row) => Math.min(earliest, table.startMs.at(row)), Infinity);
  const timedOut = countOf(run, (row) => table.timedOut.at(row));
  return { since: new Date(sinceMs).toISOString(), calls: run.length, empty, timed_out: timedOut };
}
