import type { Outcome } from '../methods/outcome.js';
import type { CallTable, Rows } from './call-table.js';
import { isError } from './call.js';
import { countRows, latencyOf, ranked, type Latency } from './statistics.js';
import type { Verdicts } from './verdicts.js';

export const SLOW_MS = 2_000;
export const LARGE_BYTES = 10 * 1024;
const BYTES_PER_TOKEN = 4;

/** The figures for a set of calls: one tool's, or all of them. A figure is null when nothing was there to measure. */
export interface Figures extends Latency {
  readonly calls: number;
  readonly outcomes: Partial<Record<Outcome, number>>;
  readonly errors: number;
  readonly error_rate: number;
  readonly retries: number;
  readonly retry_rate: number;
  readonly calls_without_scope: number;
  readonly identical_repeats: number;
  readonly empty: number;
  readonly empty_rate: number;
  readonly first_calls: number;
  readonly first_call_success: number | null;
  readonly slow: number;
  readonly large: number;
  readonly response_bytes: number;
  readonly mean_response_bytes: number | null;
  readonly estimated_tokens: number;
  readonly mean_estimated_tokens: number | null;
}

export function figuresOf(table: CallTable, verdicts: Verdicts, rows: Rows): Figures {
  const calls = rows.length;
  const rate = (count: number): number => (calls > 0 ? count / calls : 0);
  const errors = countErrors(table, rows);
  const retries = countRetries(verdicts, rows);
  const empty = countRows(rows, (row) => table.isEmpty.at(row));
  const firstCalls = calls - retries;
  const successes = countRows(
    rows,
    (row) =>
      verdicts.of[row] !== 'reworded' &&
      table.outcome.at(row) === 'ok' &&
      !table.isEmpty.at(row) &&
      !verdicts.wasRetried[row],
  );
  const sized = countRows(rows, (row) => !Number.isNaN(table.responseBytes.at(row)));
  const bytes = rows.reduce((sum, row) => sum + (table.responseBytes.at(row) || 0), 0);

  return {
    calls,
    outcomes: Object.fromEntries(ranked(rows.map((row) => table.outcome.at(row)))),
    errors,
    error_rate: rate(errors),
    retries,
    retry_rate: rate(retries),
    calls_without_scope: countRows(rows, (row) => verdicts.of[row] === 'no_scope'),
    identical_repeats: countRows(rows, (row) => verdicts.of[row] === 'identical'),
    empty,
    empty_rate: rate(empty),
    first_calls: firstCalls,
    first_call_success: firstCalls > 0 ? successes / firstCalls : null,
    ...latencyOf(table, rows),
    slow: countRows(rows, (row) => table.durationMs(row) > SLOW_MS),
    large: countRows(rows, (row) => table.responseBytes.at(row) > LARGE_BYTES),
    response_bytes: bytes,
    mean_response_bytes: sized > 0 ? Math.round(bytes / sized) : null,
    estimated_tokens: tokensIn(bytes),
    mean_estimated_tokens: sized > 0 ? tokensIn(bytes / sized) : null,
  };
}

export function countErrors(table: CallTable, rows: Rows): number {
  return countRows(rows, (row) => isError(table.outcome.at(row)));
}

export function countRetries(verdicts: Verdicts, rows: Rows): number {
  return countRows(rows, (row) => verdicts.of[row] === 'reworded');
}

export function tokensIn(bytes: number): number {
  return Math.round(bytes / BYTES_PER_TOKEN);
}
