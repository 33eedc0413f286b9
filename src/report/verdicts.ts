import { UNKNOWN_TOOL, wasAnswered } from '../methods/outcome.js';
import { RetryJudge, type Attempt, type FinishAttempt, type Repeat } from '../methods/retries.js';
import type { CallTable, Rows } from './call-table.js';
import { NO_FINGERPRINT } from './columns.js';

export type Unjudged = 'unknown_tool' | 'no_args_hash' | 'no_scope' | 'different_hash_key';

export interface Verdicts {
  /** By row. Undefined for a call that repeats nothing. */
  readonly of: readonly (Repeat | Unjudged | undefined)[];
  /** By row: 1 when a `reworded` call followed it. */
  readonly wasRetried: Uint8Array;
}

interface RowAttempt extends Attempt {
  readonly row: number;
}

/** Replays the calls through the live classifier. `rows` must be in the order of `distinctRows`. */
export function judgeRetries(table: CallTable, rows: Rows): Verdicts {
  const of = Array.from<Repeat | Unjudged | undefined>({ length: table.length });
  const wasRetried = new Uint8Array(table.length);
  for (const row of rows) of[row] = whyUnjudged(table, row);

  const judgeable = rows.filter((row) => of[row] === undefined);
  for (const starting of byScope(table, judgeable)) {
    // A judge for each scope, so that no number of interleaved sessions can make it forget one.
    const judge = new RetryJudge<RowAttempt>(Infinity);
    const open = new Map<number, FinishAttempt<RowAttempt>>();
    const ending = starting.toSorted((a, b) => table.endMs.at(a) - table.endMs.at(b));
    let ended = 0;

    const finishUpTo = (nowMs: number): void => {
      for (let row = ending[ended]; row !== undefined && table.endMs.at(row) <= nowMs; row = ending[++ended]) {
        const finish = open.get(row);
        // A call of no duration must start before it ends.
        if (!finish) return;
        open.delete(row);
        const verdict = finish(table.endMs.at(row), wasAnswered(table.outcome.at(row)));
        of[row] = verdict.incomparable ? 'different_hash_key' : verdict.repeat;
        if (verdict.retried) wasRetried[verdict.retried.row] = 1;
      }
    };

    for (const row of starting) {
      finishUpTo(table.startMs.at(row));
      open.set(row, judge.begin('', table.tool.at(row), attemptAt(table, row)));
    }
    finishUpTo(Infinity);
  }
  return { of, wasRetried };
}

/** The rows of each scope in turn, leaving out calls that have none. */
export function* byScope(table: CallTable, rows: Rows): Generator<Rows> {
  let first = 0;
  for (const [index, row] of rows.entries()) {
    const next = rows[index + 1];
    const scope = table.scope.at(row);
    if (next !== undefined && table.scope.at(next) === scope) continue;
    if (scope !== NO_FINGERPRINT) yield rows.slice(first, index + 1);
    first = index + 1;
  }
}

function whyUnjudged(table: CallTable, row: number): Unjudged | undefined {
  if (table.argsHash.at(row) === NO_FINGERPRINT) return 'no_args_hash';
  if (table.tool.at(row) === UNKNOWN_TOOL) return 'unknown_tool';
  return table.scope.at(row) === NO_FINGERPRINT ? 'no_scope' : undefined;
}

function attemptAt(table: CallTable, row: number): RowAttempt {
  return {
    row,
    argsHash: String(table.argsHash.at(row)),
    hashKeyId: table.hashKeyId.at(row),
    startMs: table.startMs.at(row),
    continues: table.continues.at(row),
  };
}
