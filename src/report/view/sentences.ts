import { UNKNOWN_TOOL } from '../../methods/outcome.js';
import { tokensIn } from '../figures.js';
import type { InputTally } from '../input/tally.js';
import type { Report } from '../report.js';
import { MIN_CALLS_TO_SCORE } from '../tools.js';
import type { Unjudged } from '../verdicts.js';
import { bytes, count, counted, timestamp } from './format.js';

export const NO_CALLS = 'No calls match.';
export const TABLE_LEGEND = 'Response and Tokens are means per call; tokens are estimated as bytes / 4.';

const UNJUDGED_BECAUSE: Record<Unjudged, string> = {
  no_scope: 'had no session or parent trace (the callerId option gives them a scope)',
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

export function deadToolsSentence({ dead_tools: names, dead_tools_schema_bytes: size }: Report): string {
  if (size === null) return 'Not known: the source has no tools/list span.';
  if (names.length === 0) return 'None: every listed tool was called.';
  return `${names.join(', ')} (${bytes(size)} of schema, about ${counted(tokensIn(size), 'token')} in each listing)`;
}

export function omittedSentence(rows: number): string {
  return `${count(rows)} more in --json.`;
}

/** What the figures leave out. */
export function reportNotes({ tools, unjudged, input }: Report): string[] {
  const unscored = tools.filter(({ tool, health }) => health === null && tool !== UNKNOWN_TOOL).map(({ tool }) => tool);
  const reasons = (Object.keys(UNJUDGED_BECAUSE) as Unjudged[])
    .filter((reason) => unjudged[reason] > 0)
    .map((reason) => `${count(unjudged[reason])} ${UNJUDGED_BECAUSE[reason]}`);
  return [
    unscored.length > 0 && `Too few calls to score (under ${MIN_CALLS_TO_SCORE}): ${unscored.join(', ')}.`,
    reasons.length > 0 && `${counted(unjudged.calls, 'call')} could not be judged for retries: ${reasons.join('; ')}.`,
    input.duplicate_spans > 0 && `Ignored ${counted(input.duplicate_spans, 'duplicate span')}.`,
    ...inputNotes(input),
  ].filter((note) => note !== false);
}

export function inputNotes({ damaged_lines, first_damage, unreadable_spans, skipped_files }: InputTally): string[] {
  return [
    damaged_lines > 0 && `Skipped ${counted(damaged_lines, 'damaged line')}, starting at ${first_damage}.`,
    unreadable_spans > 0 &&
      `Skipped ${counted(unreadable_spans, 'call')} lacking an id, a time, a span kind or a known outcome.`,
    skipped_files.length > 0 &&
      `Skipped ${counted(skipped_files.length, 'JSON file')} with no spans, starting with ${skipped_files[0]}.`,
  ].filter((note) => note !== false);
}
