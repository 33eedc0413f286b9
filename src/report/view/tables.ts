import type { Failure } from '../analysis/failures.js';
import { tokensIn, type Counts, type Errors, type Figures } from '../analysis/figures.js';
import { namer } from '../analysis/naming.js';
import type { ReadReport } from '../analysis/reads.js';
import type { Release } from '../analysis/releases.js';
import type { CallerReport, ClientReport, Report } from '../analysis/report.js';
import type { ServerReport } from '../analysis/servers.js';
import type { ToolReport } from '../analysis/tools.js';
import type { Transition } from '../analysis/transitions.js';
import { bytes, count, duration, percent, timestamp } from '../format.js';
import { groupBy, ranked } from '../statistics.js';
import type { ToolName } from '../store/table.js';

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
}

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

/** Failures without `isError` and timeouts are not among the errors, so where there are any they stand beside them. */
function errorColumns<Row extends Omit<Errors, 'error_rate'>>({ totals }: Report): Column<Row>[] {
  const share = (title: string, field: 'errors' | 'unflagged_errors' | 'timed_out'): Column<Row> =>
    numeric<Row>(title, (row) => (row.calls > 0 ? (row[field] ?? 0) / row.calls : null), percent);
  return [
    numeric<Row>('Calls', (row) => row.calls, count),
    share('Errors', 'errors'),
    ...(totals.unflagged_errors > 0 ? [share('Unflagged', 'unflagged_errors')] : []),
    ...(totals.timed_out > 0 ? [share('Timed out', 'timed_out')] : []),
  ];
}

export function serverTable(report: Report): Table<ServerReport> {
  const { servers } = report;
  const hasFailures = servers.some(({ failed_connections }) => failed_connections > 0);
  const columns: Column<ServerReport>[] = [
    SERVER_COLUMN,
    ...errorColumns<ServerReport>(report),
    ...(hasFailures ? [numeric<ServerReport>('Failed connections', (server) => server.failed_connections, count)] : []),
    numeric('Tools', (server) => server.tools, count),
    numeric('Tool list', (server) => server.listing_bytes, bytes),
    numeric('Tokens a session', ({ listing_bytes: size }) => (size === null ? null : tokensIn(size)), count),
  ];
  // One server, of which nothing more is known, has only the totals.
  const saysMore = servers.length > 1 || hasFailures || servers.some(({ tools }) => tools !== null);
  return { title: 'Servers', columns, rows: saysMore ? servers : [] };
}

export function toolTable(report: Report, withServer = hasSeveralServers(report.tools)): Table<ToolReport> {
  const { tools, totals } = report;
  const columns: Column<ToolReport>[] = [
    { title: 'Tool', text: ({ tool }) => tool },
    ...(withServer ? [SERVER_COLUMN] : []),
    numeric('Health', (tool) => tool.health, count),
    // A tool's timeouts are among its cancelled calls.
    ...errorColumns<ToolReport>(report).filter(({ title }) => title !== 'Timed out'),
    ...(totals.cancelled > 0 ? [numeric<ToolReport>('Cancelled', (tool) => tool.cancelled_rate, percent)] : []),
    numeric('Retries', retryRateOf, percent),
    numeric('Empty', emptyRateOf, percent),
    numeric('First try', (tool) => tool.first_call_success, percent),
    numeric('p50', (tool) => tool.p50_ms, duration),
    numeric('p95', (tool) => tool.p95_ms, duration),
    numeric('p99', (tool) => tool.p99_ms, duration),
    numeric('Text', (tool) => tool.mean_text_bytes, bytes),
    numeric('Tokens', (tool) => tool.mean_estimated_tokens, count),
    numeric('Schema', (tool) => tool.schema_bytes, bytes),
  ];
  return { title: 'Tools', columns, rows: tools };
}

export function failureTable({ tools }: Report, view: keyof typeof FAILURE_COLUMNS): Table<Failure & ToolName> {
  const failures = tools
    .flatMap(({ tool, server, failures: own }) => own.map((failure) => ({ tool, server, ...failure })))
    .sort((a, b) => b.count - a.count);
  return {
    title: 'Failures',
    columns: [{ title: 'Tool', text: namer(tools) }, ...FAILURE_COLUMNS[view]],
    rows: failures,
  };
}

export function outcomeTable({ tools }: Report): Table<ToolReport> {
  const columns: Column<ToolReport>[] = [
    { title: 'Tool', text: namer(tools) },
    { title: 'Calls', text: outcomesInWords },
  ];
  return { title: 'Outcomes', columns, rows: tools };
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
  return { title: `${noun}s`, columns, rows: reads };
}

export function clientTable(report: Report): Table<ClientReport> {
  const columns: Column<ClientReport>[] = [
    { title: 'Client', text: ({ client }) => client ?? '(unnamed)' },
    ...errorColumns<ClientReport>(report),
    numeric<ClientReport>('Retries', retryRateOf, percent),
  ];
  return { title: 'Calls by client', columns, rows: report.clients };
}

export function callerTable(report: Report): Table<CallerReport> {
  const columns: Column<CallerReport>[] = [
    { title: 'Caller', text: ({ caller }) => caller },
    ...errorColumns<CallerReport>(report),
  ];
  return { title: 'Calls by caller', columns, rows: report.callers };
}

/** The latest first, and only of the servers that have had two. */
export function releaseTable(report: Report): Table<Release> {
  const byServer = groupBy(report.releases, ({ server }) => server);
  const rows = report.releases
    .filter(({ server, rollbacks }) => byServer.get(server)!.length > 1 || rollbacks.length > 0)
    .reverse();
  const rollback: Column<Release> = {
    title: 'Rolled back to (UTC)',
    text: ({ rollbacks }) => timestamp(rollbacks.at(-1) ?? '-'),
  };
  const columns: Column<Release>[] = [
    { title: 'Release', text: ({ release }) => release },
    ...(hasSeveralServers(report.releases) ? [SERVER_COLUMN] : []),
    { title: 'First call (UTC)', text: ({ from }) => timestamp(from) },
    { title: 'Last call', text: ({ to }) => timestamp(to) },
    ...errorColumns<Release>(report),
    ...(rows.some(({ rollbacks }) => rollbacks.length > 0) ? [rollback] : []),
  ];
  return { title: 'Releases', columns, rows };
}

export function transitionTable({ transitions, tools }: Report): Table<Transition> {
  const withServer = hasSeveralServers(tools);
  const named = (tool: string, server: string | null): string => (withServer && server ? `${tool} on ${server}` : tool);
  const columns: Column<Transition>[] = [
    { title: 'After', text: ({ from, from_server }) => named(from, from_server) },
    { title: 'Comes', text: ({ to, to_server }) => named(to, to_server) },
    numeric('Times', (transition) => transition.count, count),
  ];
  return { title: 'Which tool follows which', columns, rows: transitions };
}

export function outcomesInWords({ outcomes, unflagged_errors: unflagged, empty }: Figures): string {
  const counts = ranked([
    ...Object.entries(outcomes),
    ['ok', -unflagged - empty],
    ['failed without isError', unflagged],
    ['empty', empty],
  ]);
  return countsInWords(Object.fromEntries(counts.filter(([, calls]) => calls > 0)));
}

function countsInWords(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, calls]) => `${count(calls)} ${name}`)
    .join(', ');
}

function hasSeveralServers(rows: readonly Pick<ToolName, 'server'>[]): boolean {
  return new Set(rows.flatMap(({ server }) => server ?? [])).size > 1;
}
