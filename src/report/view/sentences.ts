import { UNKNOWN_TOOL, type Outcome } from '../../methods/outcome.js';
import type { Trouble } from '../../methods/retries.js';
import { tokensIn } from '../figures.js';
import type { InputTally } from '../input/tally.js';
import type { Report } from '../report.js';
import { namer } from '../tool-rows.js';
import { MIN_CALLS_TO_SCORE } from '../tools.js';
import type { Unjudged } from '../verdicts.js';
import { bytes, count, counted, duration, timestamp } from '../format.js';

export const NO_CALLS = 'No calls match.';
export const TABLE_LEGEND = 'Response and Tokens are means per call; tokens are estimated as bytes of text / 4.';
/** A model takes a few seconds between any two calls. */
export const SHORTEST_PAUSE_MS = 5_000;
const MOST_NAMES = 100;

const UNJUDGED_BECAUSE: Record<Unjudged, string> = {
  no_scope: 'had no session and no trace from the caller (the callerId option gives them a scope)',
  different_hash_key: 'followed a call hashed under another key (give all replicas one MCP_SPANS_HASH_KEY)',
  no_args_hash: 'had no args_hash (the request could not be read)',
  unknown_tool: 'named an unknown tool',
};

export function headline({ totals, tools, timeline }: Report): string {
  if (!timeline) return NO_CALLS;
  const known = tools.filter(({ tool }) => tool !== UNKNOWN_TOOL);
  const period = `${timestamp(timeline.from)} to ${timestamp(timeline.to)} UTC`;
  return `${counted(totals.calls, 'call')} to ${counted(known.length, 'tool')}, ${period}`;
}

export function noFindings({ tools }: Report): string {
  return tools.some(({ health }) => health !== null)
    ? 'No scored tool crosses a threshold.'
    : `Too few calls to say: a tool is scored from ${MIN_CALLS_TO_SCORE} calls.`;
}

export function deadToolsSentence({
  tools,
  dead_tools_by_server: dead,
  dead_tools_schema_bytes: size,
}: Report): string {
  if (size === null) return 'Not known: the source has no tools/list span.';
  if (dead.length === 0) return 'None: every listed tool was called.';
  const names = dead.map(namer([...tools, ...dead]));
  return `${listed(names)} (${bytes(size)} of schema, about ${counted(tokensIn(size), 'token')} in each listing)`;
}

export function omittedSentence(rows: number): string {
  return `${count(rows)} more in --json.`;
}

/** What the figures leave out. */
export function reportNotes({ tools, totals, unjudged, input }: Report): string[] {
  const unscored = tools.filter(({ tool, health }) => health === null && tool !== UNKNOWN_TOOL).map(namer(tools));
  const unread = tools.filter(({ unread_answers }) => unread_answers > 0).map(namer(tools));
  const reasons = (Object.keys(UNJUDGED_BECAUSE) as Unjudged[])
    .filter((reason) => unjudged[reason] > 0)
    .map((reason) => `${count(unjudged[reason])} ${UNJUDGED_BECAUSE[reason]}`);
  return [
    unscored.length > 0 && `Too few calls to score (under ${MIN_CALLS_TO_SCORE}): ${listed(unscored)}.`,
    reasons.length > 0 && `${counted(unjudged.calls, 'call')} could not be judged for retries: ${reasons.join('; ')}.`,
    totals.unflagged_errors > 0 && 'Unflagged calls failed without isError. They are not among the Errors.',
    unread.length > 0 &&
      `${counted(totals.unread_answers, 'answer')} could not be judged for emptiness, as when redact.tools withholds a result: ${listed(unread)}.`,
    input.duplicate_spans > 0 && `Ignored ${counted(input.duplicate_spans, 'duplicate span')}.`,
    ...inputNotes(input),
  ].filter((note) => note !== false);
}

export function inputNotes(input: InputTally): string[] {
  const { damaged_lines, first_damage, unreadable_spans, skipped_files, incomplete_traces, unfinished_tasks } = input;
  return [
    damaged_lines > 0 && `Skipped ${counted(damaged_lines, 'damaged line')}, starting at ${first_damage}.`,
    unreadable_spans > 0 &&
      `Skipped ${counted(unreadable_spans, 'call')} lacking an id, a time, a span kind or a known outcome.`,
    skipped_files.length > 0 &&
      `Skipped ${counted(skipped_files.length, 'file')} with no spans or that could not be read to the end: ${listed(skipped_files)}.`,
    incomplete_traces.length > 0 &&
      `Calls may be missing from ${counted(incomplete_traces.length, 'trace')} that Tempo did not give whole (see its max_bytes_per_trace): ${listed(incomplete_traces)}.`,
    unfinished_tasks > 0 &&
      `${counted(unfinished_tasks, 'call')} began a task whose end is not in the source, and so counted as ok.`,
    ...input.source_warnings,
  ].filter((note) => note !== false);
}

export function listed(names: readonly string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${count(more)} more` : '');
}

export function retryInWords(retry: string): string {
  return retry === 'after_empty' ? 'retry after an empty answer' : 'retry after an error';
}

export function endingInWords(outcome: Outcome, trouble: Trouble | undefined, retry: string | undefined): string {
  const quietTrouble = trouble === 'empty' ? 'empty' : 'failed without isError';
  const ending = outcome === 'ok' && trouble ? quietTrouble : outcome;
  return retry ? `${ending}, ${retryInWords(retry)}` : ending;
}

export function pauseInWords(pauseMs: number): string {
  return `pause of ${duration(pauseMs)}`;
}
