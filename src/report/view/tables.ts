import type { Failure } from '../failures.js';
import type { Counts, Figures } from '../figures.js';
import { bytes, count, duration, percent, timestamp } from '../format.js';
import type { ReadReport } from '../reads.js';
import { laterReleases, type Release } from '../releases.js';
import type { ClientReport, Report } from '../report.js';
import { mostFirst } from '../statistics.js';
import { namer, type ToolName } from '../tool-rows.js';
import type { ToolReport } from '../tools.js';
import type { Transition } from '../transitions.js';

/** The report's tables, described once for the terminal and the page. */
export interface Column<Row> {
  readonly title: string;
  readonly text: (row: Row) => string;
  /** Present on numeric columns, which are aligned right and sorted by it. */
  readonly value?: (row: Row) => number | null;
}

export interface Table<Row> {
  readonly title: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Rows left out for length; `--json` has them all. */
  readonly omitted: number;
}

const LONGEST_SIDE_TABLE = 10;
const LONGEST_READ_TABLE = 50;

export function numeric<Row>(
  title: string,
  value: (row: Row) => number | null,
  format: (value: number | null) => string,
): Column<Row> {
  return { title, value, text: (row) => format(value(row)) };
}

const SERVER_COLUMN: Column<Pick<ToolName, 'server'>> = { title: 'Server', text: ({ server }) => server ?? '-' };

const FAILURE = {
  calls: numeric<Failure>('Calls', (failure) => failure.count, count),
  error: { title: 'Error', text: ({ outline, cause }) => outline ?? cause ?? '-' },
  reason: { title: 'Reason', text: ({ reason }) => reason ?? '-' },
  outcome: { title: 'Outcome', text: ({ outcome }) => (outcome === 'ok' ? 'ok, no isError' : outcome) },
  example: { title: 'Example', text: (failure) => failure.example_span_id },
} satisfies Record<string, Column<Failure>>;

/** A terminal cannot wrap the error, so it comes last there. A phone shows only the first columns. */
export const FAILURE_COLUMNS = {
  text: [FAILURE.calls, FAILURE.outcome, FAILURE.reason, FAILURE.example, FAILURE.error],
  page: Object.values<Column<Failure>>(FAILURE),
};

/** Null where no call could be judged, as 0% would say that none was retried. */
export function retryRateOf({ calls, retries, judged_calls }: Counts): number | null {
  return judged_calls > 0 ? retries / calls : null;
}

/** Null where no answer was read, as 0% would say that all found something. */
export function emptyRateOf({ empty_rate, unread_answers: unread, outcomes }: Figures): number | null {
  return unread === outcomes.ok ? null : empty_rate;
}

/** Failures without `isError` are not among the errors, so where there are any they stand beside them. */
function errorColumns<Row extends Counts>({ unflagged_errors }: Counts): Column<Row>[] {
  return [
    numeric<Row>('Errors', (row) => row.errors / row.calls, percent),
    ...(unflagged_errors > 0 ? [numeric<Row>('Unflagged', (row) => row.unflagged_errors / row.calls, percent)] : []),
  ];
}

export function toolTable({ tools, totals }: Report, withServer = hasSeveralServers(tools)): Table<ToolReport> {
  const columns: Column<ToolReport>[] = [
    { title: 'Tool', text: ({ tool }) => tool },
    ...(withServer ? [SERVER_COLUMN] : []),
    numeric('Health', (tool) => tool.health, count),
    numeric('Calls', (tool) => tool.calls, count),
    ...errorColumns<ToolReport>(totals),
    ...(totals.cancelled > 0 ? [numeric<ToolReport>('Cancelled', (tool) => tool.cancelled_rate, percent)] : []),
    numeric('Retries', retryRateOf, percent),
    numeric('Empty', emptyRateOf, percent),
    numeric('First try', (tool) => tool.first_call_success, percent),
    numeric('p50', (tool) => tool.p50_ms, duration),
    numeric('p95', (tool) => tool.p95_ms, duration),
    numeric('p99', (tool) => tool.p99_ms, duration),
    numeric('Response', (tool) => tool.mean_response_bytes, bytes),
    numeric('Tokens', (tool) => tool.mean_estimated_tokens, count),
    numeric('Schema', (tool) => tool.schema_bytes, bytes),
  ];
  return { title: 'Tools', columns, rows: tools, omitted: 0 };
}

export function failureTable({ tools }: Report, view: keyof typeof FAILURE_COLUMNS): Table<Failure & ToolName> {
  const failures = tools
    .flatMap(({ tool, server, failures: own }) => own.map((failure) => ({ tool, server, ...failure })))
    .sort((a, b) => b.count - a.count);
  return cutTable(
    'Failures',
    failures,
    [{ title: 'Tool', text: namer(tools) }, ...FAILURE_COLUMNS[view]],
    2 * LONGEST_SIDE_TABLE,
  );
}

export function outcomeTable({ tools }: Report): Table<ToolReport> {
  const columns: Column<ToolReport>[] = [
    { title: 'Tool', text: namer(tools) },
    { title: 'Calls', text: outcomesInWords },
  ];
  return { title: 'Outcomes', columns, rows: tools, omitted: 0 };
}

export function readTable(noun: 'Resource' | 'Prompt', reads: readonly ReadReport[]): Table<ReadReport> {
  const columns: Column<ReadReport>[] = [
    { title: noun, text: ({ name }) => name },
    ...(hasSeveralServers(reads) ? [SERVER_COLUMN] : []),
    numeric('Calls', (read) => read.calls, count),
    numeric('Errors', (read) => read.error_rate, percent),
    numeric('p50', (read) => read.p50_ms, duration),
    numeric('p95', (read) => read.p95_ms, duration),
    numeric('Response', (read) => read.mean_response_bytes, bytes),
    numeric('Tokens', (read) => read.mean_estimated_tokens, count),
    { title: 'Reasons', text: ({ reasons }) => countsInWords(reasons) },
  ];
  return cutTable(`${noun}s`, reads, columns, LONGEST_READ_TABLE);
}

export function clientTable({ clients, totals }: Report): Table<ClientReport> {
  return cutTable('Calls by client', clients, [
    { title: 'Client', text: ({ client }) => client ?? '(unnamed)' },
    numeric('Calls', (client) => client.calls, count),
    ...errorColumns<ClientReport>(totals),
    numeric<ClientReport>('Retries', retryRateOf, percent),
  ]);
}

/** The latest first, and none unless some server has had two. */
export function releaseTable({ releases }: Report): Table<Release> {
  const hasChanged = laterReleases(releases).length > 0;
  return cutTable('Releases', hasChanged ? releases.toReversed() : [], [
    { title: 'Release', text: ({ release }) => release },
    ...(hasSeveralServers(releases) ? [SERVER_COLUMN] : []),
    { title: 'First call (UTC)', text: ({ from }) => timestamp(from) },
    numeric('Calls', (release) => release.calls, count),
  ]);
}

export function transitionTable({ transitions }: Report): Table<Transition> {
  return cutTable('Which tool follows which', transitions, [
    { title: 'After', text: ({ from }) => from },
    { title: 'Comes', text: ({ to }) => to },
    numeric('Times', (transition) => transition.count, count),
  ]);
}

export function cutTable<Row>(
  title: string,
  all: readonly Row[],
  columns: readonly Column<Row>[],
  longest = LONGEST_SIDE_TABLE,
): Table<Row> {
  const rows = all.slice(0, longest);
  return { title, columns, rows, omitted: all.length - rows.length };
}

export function outcomesInWords({ outcomes, unflagged_errors: unflagged }: Figures): string {
  const counts = new Map<string, number>(Object.entries(outcomes));
  counts.set('ok', (outcomes.ok ?? 0) - unflagged).set('failed without isError', unflagged);
  return countsInWords(Object.fromEntries(mostFirst(counts).filter(([, calls]) => calls > 0)));
}

function countsInWords(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, calls]) => `${count(calls)} ${name}`)
    .join(', ');
}

function hasSeveralServers(rows: readonly Pick<ToolName, 'server'>[]): boolean {
  return new Set(rows.flatMap(({ server }) => server ?? [])).size > 1;
}
