import { bytes, count, counted, timestamp, named, quoted } from '../../format.js';
import { textsIn } from '../../input/span.js';
import { FAILED, UNFLAGGED } from '../../store/marks.js';
import { between, countMarked, groupByLabel, last, marked, where, whereLabel, type Rows } from '../../store/rows.js';
import type { Table, ToolName } from '../../store/table.js';
import { neverCalled, type Listed } from '../catalogue.js';
import { rankedIn, tokensIn } from '../figures.js';
import { bytesOf, type Server } from '../servers.js';
import { failedConnection, type FailedConnection } from '../services.js';
import type { Traffic } from '../traffic.js';
import { adviceOnFailures, adviceOnWish } from './advice.js';
import { inBackticks, leadingFailure, MIN_OCCURRENCES, share, type Evidence } from './finding.js';

/** One or two failed connections are strays beside this many calls each. */
const CALLS_PER_STRAY = 5;
const MIN_FAILED_SHARE = 0.1;
const MIN_UNNAMED_FAILURES = 5;
const MIN_LISTING_TOKENS = 10_000;
const MIN_UNUSED_TOKENS = 5_000;
/** For a server with no session to go by. */
const LEAST_CALLS_A_SESSION = 10;
const NOT_FOUND_EXIT_CODE = 127;

export function cannotConnect(
  server: Server,
  traffic: Traffic,
  sessionsIn: (rows: Rows) => number,
  usualSession: () => number,
): Evidence | undefined {
  const { table } = traffic;
  const { failedConnections: rows, calls, listings } = server;
  if (rows.length === 0 || (rows.length < MIN_OCCURRENCES && calls.length >= CALLS_PER_STRAY * rows.length))
    return undefined;
  // Handshakes that work leave no span, so what followed them stands in.
  const lastWorkedMs = Math.max(
    ...[calls, listings].map((own) => (own.length > 0 ? table.startMs.at(last(own)) : -Infinity)),
  );
  const latest = between(table, rows, lastWorkedMs);
  const worked = Math.max(
    ...[calls, listings].map((own) => sessionsIn(own) + where(own, (row) => !table.visit(row)).length),
  );
  if (latest.length < MIN_OCCURRENCES && rows.length < MIN_FAILED_SHARE * (rows.length + worked)) return undefined;

  const kinds = [...groupByLabel(rows, table.ending, (ending) => ending).values()];
  const leading = kinds.reduce((a, b) => (a.length > b.length ? a : b));
  const failure = failedConnection(traffic, last(leading));
  const state = latest.length > 0 ? 'cannot be connected to' : 'could not always be connected to';
  const when = `${rows.length > 1 ? 'the last ' : ''}at ${timestamp(table.time(last(rows)))} UTC`;
  const cause = `${kinds.length > 1 ? `In ${count(leading.length)}, the` : 'The'} ${causeOf(failure)}`;
  const ofSession = callsPerSession(table, calls, sessionsIn) || Math.max(usualSession(), LEAST_CALLS_A_SESSION);
  return {
    sentence: `${state}: ${counted(rows.length, 'connection')} failed, ${when}. ${cause}.`,
    advice: adviceOnConnection(failure),
    rows,
    // After the earlier ones the client may just have connected again.
    lostCalls: rows.length - latest.length + latest.length * ofSession,
  };
}

/** 0 if none of the calls has a session. */
export function callsPerSession(table: Table, calls: Rows, sessionsIn: (rows: Rows) => number): number {
  return where(calls, (row) => table.visit(row)).length / Math.max(1, sessionsIn(calls));
}

function causeOf({ outcome, error_reason, error_outline, http_status_code, exit_code }: FailedConnection): string {
  const words = [error_outline && quoted(error_outline), error_reason].filter(Boolean).join(', ');
  const detail = words && ` (${words})`;
  if (exit_code !== null) return `server exited with code ${exit_code}${detail}`;
  if (http_status_code !== null) return `answer was HTTP ${http_status_code}${detail}`;
  return outcome === 'connection_closed'
    ? `connection closed before an answer${detail}`
    : `answer was an error${detail}`;
}

function adviceOnConnection({
  outcome,
  error_reason: reason,
  http_status_code: status,
  exit_code,
}: FailedConnection): string {
  if (status === 401 || reason === 'unauthenticated') return 'Renew the token or key that the client sends.';
  if (status === 403 || reason === 'permission_denied')
    return 'Check which hosts, origins and callers the server lets in, and that it may be run.';
  if (status === 429 || reason === 'rate_limited')
    return "Raise the server's rate limit, or have its clients connect less often.";
  if (status === 404 || status === 405) return "Check the path in the client's URL.";
  if (exit_code === NOT_FOUND_EXIT_CODE || reason === 'not_found')
    return "Check that the server's command is installed, and on the client's PATH.";
  if (exit_code !== null)
    return "Run the server's command by hand, with the client's environment, and read its stderr.";
  if (reason === 'unsupported') return 'Update the client or the server, so that they share a protocol version.';
  return outcome === 'error'
    ? "Read the error in the client's log: the server is running, and rejects the handshake."
    : 'Check that the server is running and stays so, and read its log from that time.';
}

export function listingCost({ listed, listings, calls }: Server, called: readonly ToolName[]): Evidence | undefined {
  const unused = neverCalled(listed, called);
  const [size, unusedSize] = [bytesOf(listed), bytesOf(unused)];
  if (tokensIn(size) < MIN_LISTING_TOKENS && tokensIn(unusedSize) < MIN_UNUSED_TOKENS) return undefined;
  const largest = (tools: readonly Listed[]): string =>
    inBackticks(
      tools
        .toSorted((a, b) => (b.schemaBytes ?? 0) - (a.schemaBytes ?? 0))
        .slice(0, 3)
        .map(({ tool }) => tool),
    );
  const idle =
    unused.length > 0 ? `; ${bytes(unusedSize)} of that is for ${counted(unused.length, 'tool')} never called` : '';
  const sentence = `lists ${counted(listed.length, 'tool')} in ${bytes(size)}, about ${count(tokensIn(size))} tokens in every session${idle}.`;
  const trim =
    2 * unusedSize >= size
      ? `Drop or hide the tools that are never called, beginning with ${largest(unused)}.`
      : `Shorten the largest definitions: ${largest(listed)}.`;
  const advice =
    calls.length === 0 ? 'None of its tools was called: turn the server off where it is not needed.' : trim;
  return { sentence, advice, rows: listings };
}

/** A whole sentence. Some servers answer a name that they do not know in plain text, so that the outcome is `ok`. */
export function unknownTools(
  table: Table,
  calls: Rows,
  server: string,
  listed: readonly Listed[],
): Evidence | undefined {
  const rows = whereLabel(
    marked(table, calls, FAILED),
    table.ending,
    ({ outcome }) => outcome === 'unknown_tool' || outcome === 'ok',
  );
  if (rows.length === 0) return undefined;
  const unflagged = countMarked(table, rows, UNFLAGGED);
  const refused = rows.length - unflagged;
  const wishes = rankedIn(table, rows, ({ toolOutline }) => textsIn([toolOutline])).filter(([outline]) =>
    /[\p{L}\d]/u.test(outline),
  );
  const counts = wishes.slice(0, 5).map(([outline, times]) => `${named(outline)} (${count(times)})`);
  const sentences = [
    refused > 0 && `${counted(refused, 'call')} asked for a tool that ${server} does not have.`,
    unflagged > 0 &&
      `${counted(unflagged, 'call')} asked for a tool that ${server} has not listed, and failed without isError.${leadingFailure(table, marked(table, rows, UNFLAGGED)).sentence}`,
    wishes.length > 0 &&
      `The model asked for ${counts.join(', ')}${wishes.length > counts.length ? ' and others' : ''}.`,
  ];
  const advised = wishes.slice(0, counts.length).find(([outline]) => adviceOnWish(outline, listed) !== null);
  const [wish] = advised ?? wishes[0] ?? [];
  const example = last(
    wish === undefined ? rows : whereLabel(rows, table.ending, ({ toolOutline }) => toolOutline === wish),
  );
  return { sentence: sentences.filter(Boolean).join(' '), advice: adviceOnWish(wish, listed) ?? '', rows, example };
}

/** A whole sentence. A relay that has seen no listing, as after its restart, cannot name a tool that only fails. */
export function unnamedFailures(table: Table, unknown: Rows, ofServer: Rows): Evidence | undefined {
  const failed = marked(table, unknown, FAILED);
  const rows = whereLabel(failed, table.ending, ({ outcome }) => outcome !== 'unknown_tool' && outcome !== 'ok');
  if (rows.length < Math.max(MIN_UNNAMED_FAILURES, MIN_FAILED_SHARE * ofServer.length)) return undefined;
  const { sentence, example } = leadingFailure(table, rows);
  return {
    sentence: `${share(rows.length, ofServer.length)} failed in tools whose names are not known, as no listing was seen.${sentence}`,
    advice: adviceOnFailures(table, rows),
    rows,
    example,
  };
}
