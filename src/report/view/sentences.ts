import { UNKNOWN_TOOL } from '../../methods/outcome.js';
import type { ListedCall } from '../analysis/call-json.js';
import { tokensIn } from '../analysis/figures.js';
import type { Finding, FindingKind } from '../analysis/findings/findings.js';
import { namer } from '../analysis/naming.js';
import type { Report, Unjudged } from '../analysis/report.js';
import { MIN_CALLS_TO_SCORE } from '../analysis/tools.js';
import { bytes, count, counted, duration, timestamp } from '../format.js';
import type { InputTally } from '../input/tally.js';
import { groupBy, sumOf } from '../statistics.js';
import { isFiltered, type Context } from './context.js';

export const TABLE_LEGEND =
  'Text and Tokens are means per call, of what the model reads; tokens are estimated as bytes / 4.';
/** A model takes a few seconds between any two calls. */
export const SHORTEST_PAUSE_MS = 5_000;
const MOST_NAMES = 100;

const UNJUDGED_BECAUSE: Record<Unjudged, string> = {
  no_scope: 'had no session and no trace from the caller (the callerId option gives them a scope)',
  different_hash_key: 'followed a call hashed under another key (give all replicas one MCP_SPANS_HASH_KEY)',
  no_args_hash: 'had no args_hash (the request could not be read)',
  unknown_tool: 'named an unknown tool',
};

/** For a finding that is only named. */
const KIND_IN_WORDS: Record<FindingKind, string> = {
  cannot_connect: 'failed connections',
  outage: 'an outage',
  caller_outage: 'fails for one caller',
  server_exit: 'the server died',
  bug: 'a bug',
  first_call_success: 'low first-try success',
  errors: 'many failures',
  invalid_argument: 'an invalid argument',
  loop: 'loops',
  dead_end: 'sessions end on its failure',
  unflagged_error: 'fails without isError',
  unknown_tool: 'unknown tools',
  cancelled: 'cancellations',
  undeclared_argument: 'undeclared arguments',
  empty: 'empty answers',
  large_response: 'large answers',
  slow: 'slow calls',
  most_context: 'uses the most context',
  listing_cost: 'a costly tool list',
};

/** These choose tools and a period. Any other picks among a tool's calls. */
const WHOLE_TOOL_FILTERS = ['since', 'until', 'tool', 'server', 'service', 'release', 'environment'];
const ENDING_FILTERS = ['outcome', 'reason', 'status', 'retries'];

export function noCalls(context: Context): string {
  return isFiltered(context) ? 'No calls match.' : 'No calls.';
}

export function noSessions(isNarrowed: boolean): string {
  return isNarrowed
    ? 'No sessions match.'
    : 'No sessions. Calls have one only if their server keeps sessions, or their client names its conversation.';
}

export function basisOfFindings({ filter = {}, fixed_filter = {} }: Context): string[] {
  const picksCalls =
    Object.keys(filter).some((name) => !WHOLE_TOOL_FILTERS.includes(name)) ||
    Object.keys(fixed_filter).some((name) => ENDING_FILTERS.includes(name));
  return picksCalls
    ? ["The figures count the matching calls. Findings and health come from all of a tool's calls in the period."]
    : [];
}

export function alsoSentence(findings: readonly Finding[]): string {
  const kinds = [...groupBy(findings, ({ kind }) => kind)].map(([kind, own]) => {
    const mendedIn = own[0]?.mended_in;
    const mended = mendedIn === undefined ? '' : `, until ${mendedIn}`;
    return `${KIND_IN_WORDS[kind]} (${count(sumOf(own, ({ calls }) => calls))}${mended})`;
  });
  return `Also: ${kinds.join(', ')}.`;
}

export function headline(report: Report & Context): string {
  const { totals, tools, timeline, servers } = report;
  const failed = sumOf(servers, (server) => server.failed_connections);
  if (!timeline) return noCalls(report) + (failed > 0 ? ` ${counted(failed, 'connection')} failed.` : '');
  const known = tools.filter(({ tool }) => tool !== UNKNOWN_TOOL);
  const period = `${timestamp(timeline.from)} to ${timestamp(timeline.to)} UTC`;
  return `${counted(totals.calls, 'call')} to ${counted(known.length, 'tool')}, ${period}`;
}

export function noFindings({ tools }: Report): string {
  return tools.some(({ health }) => health !== null)
    ? 'No scored tool crosses a threshold.'
    : `Too few calls to say: a tool is scored from ${MIN_CALLS_TO_SCORE} calls.`;
}

export function deadToolsSentence(report: Report & Context, mostNames = MOST_NAMES): string {
  const { tools, dead_tools_by_server: dead, dead_tools_schema_bytes: size } = report;
  if (size === null && isFiltered(report)) return 'Not known: no listed tool matches the filter.';
  if (size === null) return 'Not known: the source has no tools/list span.';
  if (dead.length === 0) return 'None: every listed tool was called.';
  const names = dead.map(namer([...tools, ...dead]));
  return `${listed(names, mostNames)} (${bytes(size)} of schema, about ${counted(tokensIn(size), 'token')} in each listing)`;
}

export function omittedSentence(rows: number): string {
  return `${count(rows)} more in --json.`;
}

/** What the figures leave out. */
export function reportNotes({ tools, totals, unjudged, input }: Report & Context, mostNames = MOST_NAMES): string[] {
  const unscored = tools.filter(({ tool, health }) => health === null && tool !== UNKNOWN_TOOL).map(namer(tools));
  const unread = tools.filter(({ unread_answers }) => unread_answers > 0).map(namer(tools));
  const reasons = (Object.keys(UNJUDGED_BECAUSE) as Unjudged[])
    .filter((reason) => unjudged[reason] > 0)
    .map((reason) => `${count(unjudged[reason])} ${UNJUDGED_BECAUSE[reason]}`);
  return [
    unscored.length > 0 && `Too few calls to score (under ${MIN_CALLS_TO_SCORE}): ${listed(unscored, mostNames)}.`,
    reasons.length > 0 && `${counted(unjudged.calls, 'call')} could not be judged for retries: ${reasons.join('; ')}.`,
    totals.unflagged_errors > 0 && 'Unflagged calls failed without isError. They are not among the Errors.',
    unread.length > 0 &&
      `${counted(totals.unread_answers, 'answer')} could not be judged for emptiness, as when redact.tools withholds a result: ${listed(unread, mostNames)}.`,
    input.duplicate_spans > 0 && `Ignored ${counted(input.duplicate_spans, 'duplicate span')}.`,
    ...inputNotes(input, mostNames),
  ].filter((note) => note !== false);
}

export function inputNotes(input: InputTally, mostNames = MOST_NAMES): string[] {
  const { damaged_lines, first_damage, unreadable_spans, skipped_files, incomplete_traces, unfinished_tasks } = input;
  return [
    damaged_lines > 0 && `Skipped ${counted(damaged_lines, 'damaged line')}, starting at ${first_damage}.`,
    unreadable_spans > 0 &&
      `Skipped ${counted(unreadable_spans, 'call')} lacking an id, a time, a span kind or a known outcome.`,
    skipped_files.length > 0 &&
      `Skipped ${counted(skipped_files.length, 'file')} with no spans or that could not be read to the end: ${listed(skipped_files, mostNames)}.`,
    incomplete_traces.length > 0 &&
      `Calls may be missing from ${counted(incomplete_traces.length, 'trace')} that Tempo did not give whole (see its max_bytes_per_trace): ${listed(incomplete_traces, mostNames)}.`,
    unfinished_tasks > 0 &&
      `${counted(unfinished_tasks, 'call')} began a task whose end is not in the source, and so counted as ok.`,
    ...input.source_warnings,
  ].filter((note) => note !== false);
}

export function listed(names: readonly string[], most = MOST_NAMES): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${count(more)} more` : '');
}

export function retryInWords(retry: string): string {
  return retry === 'after_empty' ? 'retry after an empty answer' : 'retry after an error';
}

export function endingInWords({ outcome, unflagged_error, is_empty }: ListedCall, retry: string | null): string {
  const quietTrouble = unflagged_error ? 'failed without isError' : is_empty && 'empty';
  const ending = (outcome === 'ok' && quietTrouble) || outcome;
  return retry ? `${ending}, ${retryInWords(retry)}` : ending;
}

/** A tool without annotations is recorded with the heaviest effect that it could have, as if it had declared that. */
export function effectInWords(effect: string | null): string | null {
  if (effect === 'destructive') return 'destructive, or undeclared';
  return effect === 'send' ? 'write or send' : effect;
}

export function pauseInWords(pauseMs: number): string {
  return `pause of ${duration(pauseMs)}`;
}
