import type { Outcome } from '../../methods/outcome.js';
import type { Ending } from '../input/parts.js';
import { percentile, ranked } from '../statistics.js';
import * as mark from '../store/marks.js';
import { countMarked, groupByLabel, type Rows } from '../store/rows.js';
import type { Table } from '../store/table.js';

export const SLOW_MS = 2_000;
export const LARGE_BYTES = 10 * 1024;
const BYTES_PER_TOKEN = 4;

export interface Counts {
  calls: number;
  errors: number;
  unflagged_errors: number;
  empty: number;
  retries: number;
  /** The calls that could be judged for retries. With none, a retry rate of 0 says nothing. */
  judged_calls: number;
}

export interface Latency {
  readonly p50_ms: number | null;
  readonly p95_ms: number | null;
  readonly p99_ms: number | null;
}

/** Of a server, a caller or a release. */
export interface Errors {
  readonly calls: number;
  readonly errors: number;
  readonly error_rate: number;
  /** These two are not among the errors, and are given only where there are any. */
  readonly unflagged_errors?: number;
  readonly timed_out?: number;
}

/** The figures for a set of calls: one tool's, or all of them. A figure is null when nothing was there to measure. */
export interface Figures extends Readonly<Counts>, Latency {
  readonly outcomes: Partial<Record<Outcome, number>>;
  readonly error_rate: number;
  readonly retry_rate: number;
  readonly empty_rate: number;
  /** Answers that were not judged for emptiness. If that is all of them, an empty rate of 0 says nothing. */
  readonly unread_answers: number;
  readonly cancelled: number;
  readonly cancelled_rate: number;
  /** The cancelled calls whose client gave a timeout as the reason. */
  readonly timed_out: number;
  readonly calls_without_scope: number;
  readonly reworded: number;
  readonly identical_repeats: number;
  readonly first_calls: number;
  readonly first_call_success: number | null;
  readonly slow: number;
  readonly large: number;
  readonly response_bytes: number;
  readonly mean_response_bytes: number | null;
  readonly text_bytes: number;
  readonly mean_text_bytes: number | null;
  readonly media_bytes: number;
  readonly estimated_tokens: number;
  readonly mean_estimated_tokens: number | null;
}

export function countsOf({ marks }: Table, rows: Rows): Counts {
  const counts = { calls: rows.length, errors: 0, unflagged_errors: 0, empty: 0, retries: 0, judged_calls: 0 };
  for (let index = 0; index < rows.length; index++) {
    const own = marks.at(rows[index] as number);
    if (own & mark.ERROR) counts.errors += 1;
    if (own & mark.UNFLAGGED) counts.unflagged_errors += 1;
    if (own & mark.EMPTY) counts.empty += 1;
    if (own & mark.RETRY) counts.retries += 1;
    if (!(own & mark.UNJUDGED)) counts.judged_calls += 1;
  }
  return counts;
}

export function errorsOf(table: Table, rows: Rows): Errors {
  const { calls, errors, unflagged_errors } = countsOf(table, rows);
  return {
    calls,
    errors,
    error_rate: calls > 0 ? errors / calls : 0,
    ...(unflagged_errors > 0 && { unflagged_errors }),
    ...timeoutsOf(table, rows),
  };
}

export function timeoutsOf(table: Table, rows: Rows): Pick<Errors, 'timed_out'> {
  const timed_out = countMarked(table, rows, mark.TIMED_OUT);
  return timed_out > 0 ? { timed_out } : {};
}

export function latencyOf(table: Table, rows: Rows): Latency {
  const values = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) values[index] = table.durationMs(rows[index] as number);
  return { p50_ms: percentile(values, 50), p95_ms: percentile(values, 95), p99_ms: percentile(values, 99) };
}

export function figuresOf(table: Table, rows: Rows): Figures {
  const [response, text, media] = [new Total(), new Total(), new Total()];
  const tally = {
    calls_without_scope: 0,
    reworded: 0,
    identical_repeats: 0,
    slow: 0,
    large: 0,
    unread_answers: 0,
    timed_out: 0,
  };
  let successes = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    const [marks, contextBytes] = [table.marks.at(row), table.contextBytes(row)];
    if (marks & mark.NO_SCOPE) tally.calls_without_scope += 1;
    if (marks & mark.REWORDED) tally.reworded += 1;
    if (marks & mark.IDENTICAL) tally.identical_repeats += 1;
    if (table.durationMs(row) > SLOW_MS) tally.slow += 1;
    if (contextBytes > LARGE_BYTES) tally.large += 1;
    if (marks & mark.UNREAD) tally.unread_answers += 1;
    if (marks & mark.TIMED_OUT) tally.timed_out += 1;
    if (!(marks & (mark.RETRY | mark.TROUBLE))) successes += 1;
    response.add(table.responseBytes.at(row));
    text.add(contextBytes);
    media.add(table.mediaBytes.at(row));
  }

  const counts = countsOf(table, rows);
  const outcomes = outcomesOf(table, rows);
  const rate = (count: number): number => (rows.length > 0 ? count / rows.length : 0);
  const firstCalls = rows.length - counts.retries;
  const { cancelled = 0 } = outcomes;
  return {
    ...counts,
    outcomes,
    error_rate: rate(counts.errors),
    retry_rate: rate(counts.retries),
    empty_rate: rate(counts.empty),
    cancelled,
    cancelled_rate: rate(cancelled),
    first_calls: firstCalls,
    first_call_success: firstCalls > 0 ? successes / firstCalls : null,
    ...latencyOf(table, rows),
    ...tally,
    response_bytes: response.sum,
    mean_response_bytes: response.mean(),
    text_bytes: text.sum,
    mean_text_bytes: text.mean(),
    media_bytes: media.sum,
    estimated_tokens: tokensIn(text.sum),
    mean_estimated_tokens: text.mean(tokensIn),
  };
}

function outcomesOf(table: Table, rows: Rows): Figures['outcomes'] {
  return Object.fromEntries(rankedIn(table, rows, ({ outcome = 'ok' }) => [outcome]));
}

/** How many of the calls have each name in their endings, the most frequent first. */
export function rankedIn(table: Table, rows: Rows, namesIn: (ending: Ending) => readonly string[]): [string, number][] {
  const alike = [...groupByLabel(rows, table.ending, (ending) => ending)];
  return ranked(
    alike.flatMap(([ending, own]) => [...new Set(namesIn(ending))].map((name) => [name, own.length] as const)),
  );
}

export function tokensIn(bytes: number): number {
  return Math.round(bytes / BYTES_PER_TOKEN);
}

/** Of sizes, some of which are not known. */
class Total {
  sum = 0;
  #known = 0;

  add(size: number): void {
    if (Number.isNaN(size)) return;
    this.sum += size;
    this.#known += 1;
  }

  mean(round: (bytes: number) => number = Math.round): number | null {
    return this.#known > 0 ? round(this.sum / this.#known) : null;
  }
}
