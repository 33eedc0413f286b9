import { failureIn, type CallDetail, type ListedCall } from '../analysis/call-json.js';
import { stepsOf, type Session, type Step } from '../analysis/session.js';
import type { Surroundings } from '../analysis/surroundings.js';
import { failureInWords } from '../failure-kind.js';
import { bytes, duration, printable, quoted } from '../format.js';
import type { Table } from '../store/table.js';
import { argumentsInBrief } from './call-text.js';
import { effectInWords, endingInWords } from './sentences.js';

export const ENDED_ON_FAILURE = 'ended on a failure';

export type Tone = 'good' | 'fair' | 'poor';

/** By their titles. What a call lacks is null or empty. */
export type Facts = Readonly<Record<string, string | number | null>>;

export function toneOf(call: ListedCall): Tone {
  const hasTimedOut = call.outcome === 'cancelled' && call.error_reason === 'timeout';
  if (failureIn(call) || hasTimedOut) return 'poor';
  return call.outcome === 'cancelled' || call.is_empty ? 'fair' : 'good';
}

/** What the outcome alone does not say. */
export function troubleInWords(call: ListedCall): string {
  if (call.tool_outline !== null) return `asked for ${quoted(call.tool_outline)}`;
  const failure = failureIn(call);
  const words = failure ? failureInWords(failure) : (call.error_reason ?? '');
  return words === call.outcome ? '' : words;
}

export function clockTime(iso: string): string {
  return iso.slice(11, 23);
}

/**
 * All that the page shows of a call but its bodies, which is also what a search reads. It is divided as the store
 * divides a call, so that a search reads only once what many calls share.
 */
export const FACTS = {
  route: (call) => ({
    Tool: call.tool,
    Server: call.server,
    Service: call.service,
    Release: call.release,
    Environment: call.environment,
    Client: call.client,
    Effect: effectInWords(call.effect),
    Connector: call.connector,
    Profile: call.profile,
  }),
  caller: (call) => ({ Caller: call.caller }),
  ending: (call) => ({
    Outcome: endingInWords(call, call.retry),
    Trouble: troubleInWords(call),
    'HTTP status': call.http_status_code ?? call.upstream_status,
    'Error code': call.error_code,
    Exception: call.exception_type,
    'Thrown at': call.thrown_at,
    'Invalid fields': call.invalid_fields.join(', '),
    'Undeclared fields': call.undeclared_fields.join(', '),
  }),
  own: (call) => ({
    Time: timeInFull(call.time),
    Duration: duration(call.duration_ms),
    Response: call.response_bytes === null ? null : bytes(call.response_bytes),
    Span: call.span_id,
    Trace: call.trace_id,
    Session: call.session_id,
    Conversation: call.conversation_id,
    Request: call.request_id,
    'JSON-RPC id': call.jsonrpc_id,
    Task: call.task_id,
    'Hash of arguments': call.args_hash,
  }),
} satisfies Record<string, (call: ListedCall) => Facts>;

export function timeInFull(iso: string): string {
  return `${iso.slice(0, 10)} ${clockTime(iso)}`;
}

export function factsOf(call: ListedCall): Facts {
  return Object.assign({}, ...Object.values(FACTS).map((part) => part(call))) as Facts;
}

/** A search finds the rows that have all of its words, in whatever case. */
export function wordsIn(search: string): string[] {
  return [...new Set(search.toLowerCase().match(/\S+/g))];
}

export function hasWords(texts: readonly unknown[], words: readonly string[]): boolean {
  const text = printable(texts.join(' ')).toLowerCase();
  return words.every((word) => text.includes(word));
}

/** A call as a session shows it. */
export interface Line extends Pick<ListedCall, 'span_id' | 'time' | 'tool' | 'server' | 'duration_ms'> {
  readonly pause_ms: number;
  readonly tone: Tone;
  readonly ending: string;
  readonly trouble: string;
  readonly arguments: string | null;
}

export interface Excerpt extends Pick<Surroundings, 'kind' | 'id' | 'earlier'> {
  readonly total: number;
  readonly lines: readonly Line[];
}

export function linesOf({ calls, steps }: Pick<Session, 'calls' | 'steps'>): Line[] {
  return calls.map((call, index) => {
    const { span_id, time, tool, server, duration_ms } = call;
    const { retry, pause_ms } = steps[index] as Step;
    return {
      span_id,
      time,
      tool,
      server,
      duration_ms,
      pause_ms,
      tone: toneOf(call),
      ending: endingInWords(call, retry),
      trouble: troubleInWords(call),
      arguments: call.arguments === null ? null : argumentsInBrief(call.arguments),
    };
  });
}

/** `calls` are those that are `near`. */
export function excerptOf(table: Table, { all, near, ...rest }: Surroundings, calls: readonly CallDetail[]): Excerpt {
  return { ...rest, total: all.length, lines: linesOf({ calls, steps: stepsOf(table, all, near) }) };
}
