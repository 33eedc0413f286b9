import { UNKNOWN_TOOL, wasAnswered } from '../methods/outcome.js';
import { RetryJudge, type Attempt, type FinishAttempt, type Repeat, type Retry } from '../methods/retries.js';
import type { CallTable, Rows } from './call-table.js';
import { NO_FINGERPRINT } from './fingerprint.js';

export type Unjudged = 'unknown_tool' | 'no_args_hash' | 'no_scope' | 'different_hash_key';

/** Each by row. */
export interface Verdicts {
  readonly repeat: (Repeat | undefined)[];
  readonly retry: (Retry | undefined)[];
  readonly unjudged: (Unjudged | undefined)[];
}

/** Replays the calls through the live classifier. */
export function judgeRetries(table: CallTable, conversations: readonly Rows[]): Verdicts {
  const blank = (): undefined[] => Array<undefined>(table.length).fill(undefined);
  const verdicts: Verdicts = { repeat: blank(), retry: blank(), unjudged: blank() };
  for (let row = 0; row < table.length; row++) verdicts.unjudged[row] = whyUnjudged(table, row);
  for (const conversation of conversations) {
    const judgeable = conversation.filter((row) => verdicts.unjudged[row] === undefined);
    replay(table, judgeable, verdicts);
  }
  return verdicts;
}

function replay(table: CallTable, starting: Rows, verdicts: Verdicts): void {
  // A judge for each scope, so that no number of interleaved sessions can make it forget one.
  const judge = new RetryJudge(Infinity);
  const open = new Map<number, FinishAttempt<Attempt>>();
  const ending = starting.toSorted((a, b) => table.endMs.at(a) - table.endMs.at(b));
  let ended = 0;

  const finishUpTo = (nowMs: number): void => {
    for (let row = ending[ended]; row !== undefined && table.endMs.at(row) <= nowMs; row = ending[++ended]) {
      const finish = open.get(row);
      // A call of no duration must start before it ends.
      if (!finish) return;
      open.delete(row);
      const { repeat, retry, incomparable } = finish(table.endMs.at(row), wasAnswered(table.outcome.at(row)));
      verdicts.repeat[row] = repeat;
      verdicts.retry[row] = retry;
      if (incomparable) verdicts.unjudged[row] = 'different_hash_key';
    }
  };

  for (const row of starting) {
    finishUpTo(table.startMs.at(row));
    open.set(row, judge.begin(table.server.at(row) ?? '', table.tool.at(row), attemptAt(table, row)));
  }
  finishUpTo(Infinity);
}

function whyUnjudged(table: CallTable, row: number): Unjudged | undefined {
  if (table.argsHash.at(row) === NO_FINGERPRINT) return 'no_args_hash';
  if (table.tool.at(row) === UNKNOWN_TOOL) return 'unknown_tool';
  return table.scope.at(row) === NO_FINGERPRINT ? 'no_scope' : undefined;
}

function attemptAt(table: CallTable, row: number): Attempt {
  return {
    argsHash: String(table.argsHash.at(row)),
    hashKeyId: table.hashKeyId.at(row),
    startMs: table.startMs.at(row),
    continues: table.continues.at(row) === 1,
    trouble: table.trouble.at(row),
  };
}
