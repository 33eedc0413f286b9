import { wasAnswered, type Outcome } from '../../methods/outcome.js';
import { RetryJudge, type Attempt, type FinishAttempt, type Retry, type Verdict } from '../../methods/retries.js';
import { differenceOf } from '../input/argument-digest.js';
import * as mark from './marks.js';
import { groupByNumber, numbersOf, where, type Rows } from './rows.js';
import { UNCHANGED, type Table } from './table.js';

/** Longer than the judge remembers a call after its end. */
const MEMORY_MS = 60_000;

const MARK_OF = {
  reworded: mark.REWORDED,
  identical: mark.IDENTICAL,
  after_error: mark.AFTER_ERROR,
  after_empty: mark.AFTER_EMPTY,
};

interface RowAttempt extends Attempt {
  readonly row: number;
}

/** Replays through the live classifier the calls whose verdicts the `changed` ones can bear on, and no others. */
export function judgeRetries(table: Table, calls: Rows, changed: readonly Iterable<number>[]): void {
  const { scope, startMs, endMs, marks } = table;
  // For each scope: from when its verdicts are in doubt, and then when the earliest call in doubt began.
  const doubtMs = new Float64Array(table.groups.size + 1).fill(Infinity);
  for (const rows of changed)
    for (const row of rows) doubtMs[scope.at(row)] = Math.min(doubtMs[scope.at(row)] as number, startMs.at(row));
  const isInDoubt = (row: number): boolean => endMs.at(row) >= (doubtMs[scope.at(row)] as number);
  const fromMs = doubtMs.slice();
  for (let index = 0; index < calls.length; index++) {
    const row = calls[index] as number;
    if (!isInDoubt(row)) continue;
    fromMs[scope.at(row)] = Math.min(fromMs[scope.at(row)] as number, startMs.at(row));
    if (marks.at(row) & mark.RETRY) table.fixedBy.set(table.retried.at(row), undefined);
  }

  const cannotBeJudged = mark.NO_ARGS_HASH | mark.NO_SUCH_TOOL;
  const replayed = where(
    calls,
    (row) => endMs.at(row) + MEMORY_MS >= (fromMs[scope.at(row)] as number) && !(marks.at(row) & cannotBeJudged),
  );
  const scopes = numbersOf(replayed, (row) => scope.at(row));
  for (const rows of groupByNumber(replayed, scopes, table.groups.size, 2)) {
    replay(table, rows, (row, verdict) => isInDoubt(row) && record(table, row, verdict));
  }
}

export function retryAt({ marks }: Table, row: number): Retry | null {
  if (marks.at(row) & mark.AFTER_ERROR) return 'after_error';
  return marks.at(row) & mark.AFTER_EMPTY ? 'after_empty' : null;
}

function replay(table: Table, rows: Rows, take: (row: number, verdict: Verdict<RowAttempt>) => void): void {
  const { startMs, endMs } = table;
  // A judge for each scope, so that no number of interleaved sessions can make it forget one.
  const judge = new RetryJudge<RowAttempt>(Infinity);
  const open = new Map<number, FinishAttempt<RowAttempt>>();
  const starting = [...rows].sort((a, b) => startMs.at(a) - startMs.at(b) || endMs.at(a) - endMs.at(b));
  const ending = starting.toSorted((a, b) => endMs.at(a) - endMs.at(b));
  let ended = 0;

  const finishUpTo = (nowMs: number): void => {
    for (let row = ending[ended]; row !== undefined && endMs.at(row) <= nowMs; row = ending[++ended]) {
      const finish = open.get(row);
      // A call of no duration must start before it ends.
      if (!finish) return;
      open.delete(row);
      take(row, finish(endMs.at(row), wasAnswered(table.ending.at(row).outcome as Outcome)));
    }
  };

  for (const row of starting) {
    finishUpTo(startMs.at(row));
    const { server, tool } = table.route.at(row).name;
    open.set(row, judge.begin(server ?? '', tool, attemptAt(table, row)));
  }
  finishUpTo(Infinity);
}

function attemptAt(table: Table, row: number): RowAttempt {
  const marks = table.marks.at(row);
  return {
    row,
    argsHash: String(table.sameCall.at(row)),
    hashKeyId: hashKeyAt(table, row),
    startMs: table.startMs.at(row),
    continues: (marks & mark.CONTINUES) !== 0,
    trouble: marks & mark.EMPTY ? 'empty' : marks & mark.TROUBLE ? 'error' : undefined,
  };
}

function hashKeyAt(table: Table, row: number): string {
  return table.hashKeyId.at(row) ?? 'none';
}

function record(table: Table, row: number, { repeat, retry, retried, incomparable }: Verdict<RowAttempt>): void {
  const verdict =
    (repeat ? MARK_OF[repeat] : 0) | (retry ? MARK_OF[retry] : 0) | (incomparable ? mark.OTHER_HASH_KEY : 0);
  table.marks.set(row, (table.marks.at(row) & ~mark.VERDICT) | verdict);
  if (!retried) return;
  table.retried.set(row, retried.row);
  if (!(table.marks.at(row) & mark.TROUBLE)) table.fixedBy.set(retried.row, changeBetween(table, retried.row, row));
}

function changeBetween(table: Table, before: number, after: number): string {
  if (table.sameCall.at(before) === table.sameCall.at(after)) return UNCHANGED;
  // Under another key, the same arguments have another hash.
  const mustDiffer = hashKeyAt(table, before) === hashKeyAt(table, after);
  return JSON.stringify(differenceOf(table.argumentDigest(before), table.argumentDigest(after), mustDiffer));
}
