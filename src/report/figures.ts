import { isFailure, type Outcome } from '../methods/outcome.js';
import type { Rows } from './call-table.js';
import { latencyOf, mostFirst, type Latency } from './statistics.js';
import type { JudgedCalls } from './traffic.js';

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

export function countsOf({ table, verdicts }: JudgedCalls, rows: Rows): Counts {
  const counts = { calls: rows.length, errors: 0, unflagged_errors: 0, empty: 0, retries: 0, judged_calls: 0 };
  for (const row of rows) {
    if (isFailure(table.outcome.at(row))) counts.errors += 1;
    else if (table.failure.at(row) !== undefined) counts.unflagged_errors += 1;
    else if (table.trouble.at(row) === 'empty') counts.empty += 1;
    if (verdicts.retry[row]) counts.retries += 1;
    if (!verdicts.unjudged[row]) counts.judged_calls += 1;
  }
  return counts;
}

export function figuresOf(judged: JudgedCalls, rows: Rows): Figures {
  const { table, verdicts } = judged;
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
  const outcomes = new Map(table.outcome.group(rows).map(([outcome, own]) => [outcome, own.length]));
  let successes = 0;
  for (const row of rows) {
    if (verdicts.unjudged[row] === 'no_scope') tally.calls_without_scope += 1;
    if (verdicts.repeat[row] === 'reworded') tally.reworded += 1;
    if (verdicts.repeat[row] === 'identical') tally.identical_repeats += 1;
    if (table.durationMs(row) > SLOW_MS) tally.slow += 1;
    if (table.contextBytes(row) > LARGE_BYTES) tally.large += 1;
    if (!verdicts.retry[row] && !table.trouble.at(row)) successes += 1;
    tally.unread_answers += table.unread.at(row);
    tally.timed_out += table.timedOut.at(row);
    response.add(table.responseBytes.at(row));
    text.add(table.contextBytes(row));
    media.add(table.mediaBytes.at(row));
  }

  const counts = countsOf(judged, rows);
  const rate = (count: number): number => (rows.length > 0 ? count / rows.length : 0);
  const firstCalls = rows.length - counts.retries;
  const cancelled = outcomes.get('cancelled') ?? 0;
  return {
    ...counts,
    outcomes: Object.fromEntries(mostFirst(outcomes)),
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

export function tokensIn(bytes: number): number {
  return Math.round(bytes / BYTES_PER_TOKEN);
}

/** Of sizes, some of which are not known. */
export class Total {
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
