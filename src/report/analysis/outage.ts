import { reasonIn } from '../failure-kind.js';
import { CANCELLED, EMPTY, LOST, TIMED_OUT, TROUBLE } from '../store/marks.js';
import { countMarked, first, where, whereLabel, type Rows } from '../store/rows.js';
import type { NumberColumn } from '../store/columns.js';
import type { Table } from '../store/table.js';
import type { Repeats } from './repeats.js';

const MIN_CALLS = 10;
/** For a tool that has never worked. */
export const MIN_CALLS_ALL_FAILED = 5;
/** Fewer are polling, or one caller's dead end. */
const MIN_DIFFERENT_SEARCHES = 3;
const MAX_CHANCE = 0.001;

/** A tool that gives one of these is up, and has turned the request down. */
const REFUSALS = ['invalid_input', 'not_found', 'bad_state', 'conflict', 'too_large', 'unsupported'];
const OF_ONE_CALLER = ['unauthenticated', 'permission_denied', 'rate_limited'];

/** A tool's latest calls, of which none got anywhere. */
export interface Outage {
  readonly since: string;
  readonly calls: number;
  readonly empty: number;
  readonly timed_out: number;
}

export function outageOf(table: Table, run: Rows): Outage {
  const [empty, timedOut] = [countMarked(table, run, EMPTY), countMarked(table, run, TIMED_OUT)];
  return { since: table.time(first(run)), calls: run.length, empty, timed_out: timedOut };
}

export function callsInOutage(table: Table, rows: Rows, repeats: Repeats): Rows | undefined {
  const { marks } = table;
  // A change of mind is the caller's doing, and says nothing of the tool. A timeout does.
  const isGivenUp = (row: number): boolean => (marks.at(row) & (CANCELLED | TIMED_OUT)) === CANCELLED;
  const lastGood = rows.findLastIndex((row) => !(marks.at(row) & TROUBLE));
  if (rows.length - 1 - lastGood < MIN_CALLS_ALL_FAILED) return undefined;
  const ended = where(rows, (row) => !isGivenUp(row));
  if (ended.length >= MIN_CALLS_ALL_FAILED && countMarked(table, ended, LOST) === ended.length) return ended;

  const isTelling = (row: number): boolean =>
    !isGivenUp(row) && table.ending.at(row).outcome !== 'invalid_arguments' && !repeats.isRightlyEmpty(row);
  const [earlier, run] = [
    where(rows.subarray(0, lastGood + 1), isTelling),
    where(rows.subarray(lastGood + 1), isTelling),
  ];
  // Laplace's estimate, which is one half when there is nothing to go by.
  const usualRate = (countMarked(table, earlier, TROUBLE) + 1) / (earlier.length + 2);
  if (run.length < MIN_CALLS || usualRate ** run.length > MAX_CHANCE) return undefined;

  const isSearch = countMarked(table, run, LOST) < MIN_CALLS;
  const searches = new Set<string | undefined>();
  if (isSearch && !run.some((row) => searches.add(table.ids(row).argsHash).size >= MIN_DIFFERENT_SEARCHES))
    return undefined;
  const isOneCallerBarred =
    isAllOne(table.caller.codes, run) &&
    earlier.some((row) => table.caller.at(row) !== table.caller.at(first(run))) &&
    countReasons(table, run, OF_ONE_CALLER) === run.length;
  // These two are a loop and a caller's outage, while the tool may work for everyone else.
  return isOneCallRefused(table, run) || isOneCallerBarred ? undefined : run;
}

export function refusalsIn(table: Table, rows: Rows): number {
  return countReasons(table, rows, REFUSALS);
}

export function isOneCallRefused(table: Table, rows: Rows): boolean {
  return table.scope.at(first(rows)) !== 0 && isAllOne(table.sameCall, rows) && refusalsIn(table, rows) === rows.length;
}

function countReasons(table: Table, rows: Rows, reasons: readonly string[]): number {
  return whereLabel(rows, table.ending, (ending) => reasons.includes(reasonIn(ending) ?? '')).length;
}

function isAllOne(column: NumberColumn, rows: Rows): boolean {
  return rows.every((row) => column.at(row) !== 0 && column.at(row) === column.at(first(rows)));
}
