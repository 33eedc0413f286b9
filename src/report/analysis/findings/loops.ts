import { reasonIn } from '../../failure-kind.js';
import { count, counted } from '../../format.js';
import { groupBy, percentile, sumOf } from '../../statistics.js';
import { CANCELLED, CONTINUES, EMPTY, FAILED, LOST, TIMED_OUT, UNFLAGGED } from '../../store/marks.js';
import { countMarked, first, last, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { kindOfEnding } from '../failures.js';
import { adviceOnCancelled, adviceOnEmpty } from './advice.js';
import { leadingFailure, type Check, type Evidence, type Surroundings } from './finding.js';
import { rewordings } from './rewording.js';

const MIN_FAILURES = 3;
/** Even a failure that a repeat usually mends does not come this often in a row by bad luck. */
const BEYOND_BAD_LUCK = 6;
const MIN_SAME_ANSWERS = 5;
/** Calls that start this far apart are paced: the caller is waiting for something. */
const POLLING_MS = 2_000;
/** A desktop session, or a caller's scope, lasts through many tasks. */
const ANOTHER_TASK_MS = 30 * 60_000;
const PASSING = ['rate_limited', 'unavailable', 'timeout'];
/** No wait mends these, so pauses between them are a slow model's, and no backing off. */
const LASTING = ['invalid_input', 'too_large', 'unsupported', 'bug', 'permission_denied', 'unauthenticated'];

/** Calls in a row that went the same way, and whether the same call then went another. */
interface Run {
  readonly rows: Rows;
  readonly gotFurther: boolean;
}

export const loop: Check = ({ name, rows: calls }, surroundings) => {
  const { table, repeats } = surroundings;
  // The calls may be only the tool's latest.
  const fromMs = table.startMs.at(first(calls));
  const sameCalls = repeats
    .of(name)
    .filter((rows) => table.scope.at(first(rows)) !== 0 && table.startMs.at(last(rows)) >= fromMs);
  return failingLoops(table, sameCalls) ?? answerLoops(surroundings, sameCalls) ?? searchLoops(table, calls, sameCalls);
};

function failingLoops(table: Table, sameCalls: readonly Rows[]): Evidence | undefined {
  const isLost = (row: number): boolean => (table.marks.at(row) & LOST) !== 0;
  const goesOn = (row: number, next: number): boolean =>
    isLost(next) && table.startMs.at(next) - table.startMs.at(row) < ANOTHER_TASK_MS;
  const runs = sameCalls.flatMap((rows) => runsIn(rows, isLost, goesOn, (_, next) => !isLost(next)));
  const loops = [...groupBy(runs, ({ rows }) => kindOfEnding(table.ending.at(last(rows)))).values()].flatMap(
    (alike) => {
      const long = alike.filter(
        ({ rows, gotFurther }) => rows.length >= MIN_FAILURES && !(gotFurther && isBackingOff(table, rows)),
      );
      const mended = alike.filter(({ rows, gotFurther }) => rows.length < MIN_FAILURES && gotFurther);
      const isBadLuck = mended.length >= sumOf(long, ({ rows }) => rows.length);
      return isBadLuck ? long.filter(({ rows }) => rows.length >= BEYOND_BAD_LUCK) : long;
    },
  );
  if (loops.length === 0) return undefined;

  const { rows, longest, extent } = summaryOf(table, loops);
  const sentence = `is called in a loop: the same call failed ${extent}.${leadingFailure(table, rows).sentence}`;
  return { sentence, advice: adviceOnLoop(table, longest), rows, example: last(longest) };
}

function isBackingOff(table: Table, rows: Rows): boolean {
  return !LASTING.includes(reasonIn(table.ending.at(last(rows))) ?? '') && isPaced(table, rows);
}

function adviceOnLoop(table: Table, rows: Rows): string {
  const [marks, reason] = [table.marks.at(last(rows)), reasonIn(table.ending.at(last(rows)))];
  if (marks & TIMED_OUT) return adviceOnCancelled(table, rows);
  const what = PASSING.includes(reason ?? '')
    ? 'how long to wait, or to stop trying'
    : 'that the same call will fail again, and what to change';
  return `${marks & UNFLAGGED ? 'Set `isError`, and say' : 'Say'} in the error ${what}.`;
}

function answerLoops({ table, traffic }: Surroundings, sameCalls: readonly Rows[]): Evidence | undefined {
  const isAnswered = (row: number): boolean => !(table.marks.at(row) & (FAILED | CANCELLED));
  // With another call in between, the model may have changed what it reads.
  const follows = (row: number, next: number): boolean =>
    isAnswered(next) && traffic.previous(next) === row && table.startMs.at(next) >= table.endMs.at(row);
  const isSame = (row: number, next: number): boolean => table.answer.at(row) === table.answer.at(next);
  const runs = sameCalls
    .filter((rows) => !(table.marks.at(first(rows)) & CONTINUES) && rows.length >= MIN_SAME_ANSWERS)
    .flatMap((rows) => runsIn(rows, isAnswered, (row, next) => follows(row, next) && isSame(row, next), follows));
  const loops = runs.filter(
    ({ rows, gotFurther }) => rows.length >= MIN_SAME_ANSWERS && !gotFurther && !isPaced(table, rows),
  );
  // An answer that changes by itself is worth asking for again, even if some callers stop before it does.
  if (loops.length <= runs.filter(({ gotFurther }) => gotFurther).length) return undefined;

  const { rows, longest, extent } = summaryOf(table, loops);
  const advice =
    'Say in the answer that asking again will not change it, and what to do next; if it is waited for, let the tool wait.';
  return {
    sentence: `is called in a loop: the same call got the same answer ${extent}.`,
    advice,
    rows,
    example: last(longest),
  };
}

function searchLoops(table: Table, calls: Rows, sameCalls: readonly Rows[]): Evidence | undefined {
  // Several things may be polled in turn, but each is then asked for again, after a pause.
  const polls = (): Set<number> =>
    new Set(
      sameCalls
        .filter((rows) => countMarked(table, rows, EMPTY) > 0 && isPaced(table, rows))
        .map((rows) => table.sameCall.at(first(rows))),
    );
  const loops = rewordings(table, calls, polls).map((rows) => ({ rows, gotFurther: false }));
  if (loops.length === 0) return undefined;
  const { rows, longest, extent } = summaryOf(table, loops);
  return {
    sentence: `is called in a loop: the model kept changing the arguments, and got an empty answer ${extent}.`,
    advice: adviceOnEmpty(table, calls),
    rows,
    example: last(longest),
  };
}

function runsIn(
  rows: Rows,
  begins: (row: number) => boolean,
  goesOn: (row: number, next: number) => boolean,
  isFurther: (row: number, next: number) => boolean,
): Run[] {
  const runs: Run[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    if (!begins(rows[start] as number)) continue;
    while (end < rows.length && goesOn(rows[end - 1] as number, rows[end] as number)) end += 1;
    const gotFurther = end < rows.length && isFurther(rows[end - 1] as number, rows[end] as number);
    if (gotFurther || end - start > 1) runs.push({ rows: rows.subarray(start, end), gotFurther });
  }
  return runs;
}

function isPaced({ startMs }: Table, rows: Rows): boolean {
  const gaps = Float64Array.from(rows.subarray(1), (row, index) => startMs.at(row) - startMs.at(rows[index] as number));
  return (percentile(gaps, 50) as number) >= POLLING_MS;
}

function summaryOf(table: Table, loops: readonly Run[]): { rows: Rows; longest: Rows; extent: string } {
  const longest = loops.reduce((a, b) => (a.rows.length > b.rows.length ? a : b)).rows;
  const rows = Uint32Array.from(loops.flatMap((run) => Array.from(run.rows)).sort(table.earlierFirst));
  const sessions = new Set(loops.map((run) => table.scope.at(first(run.rows)))).size;
  const extent = `${loops.length > 1 ? 'up to ' : ''}${count(longest.length)} times, in ${counted(sessions, 'session')}`;
  return { rows, longest, extent };
}
