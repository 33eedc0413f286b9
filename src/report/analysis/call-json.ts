import type { Outcome } from '../../methods/outcome.js';
import { durationMs, hasFailed, releaseOf, toolOf, type Call } from '../call.js';
import { placeOfThrow, reasonIn, type FailureDetails } from '../failure-kind.js';
import { parseJson } from '../input/json.js';
import { textsIn, type Span } from '../input/span.js';
import { adviceOnCalls } from './findings/call-advice.js';
import type { Traffic } from './traffic.js';

/** The fields that are an attribute as it stands, or null. */
const COPIED = {
  request_id: 'requestId',
  jsonrpc_id: 'jsonRpcId',
  session_id: 'sessionId',
  conversation_id: 'conversationId',
  task_id: 'taskId',
  client: 'clientName',
  caller: 'callerId',
  server: 'serverName',
  connector: 'connector',
  profile: 'profile',
  effect: 'effect',
  error_outline: 'errorOutline',
  tool_outline: 'toolOutline',
  error_code: 'errorCode',
  exception_type: 'exceptionType',
  upstream_status: 'upstreamStatus',
  http_status_code: 'httpStatusCode',
  exit_code: 'exitCode',
  args_hash: 'argsHash',
  hash_key_id: 'hashKeyId',
  repeat: 'repeat',
  retry: 'retry',
  request_bytes: 'requestBytes',
  response_bytes: 'responseBytes',
  text_bytes: 'textBytes',
  media_bytes: 'mediaBytes',
} as const;

type Copied = { readonly [Field in keyof typeof COPIED]: NonNullable<Span[(typeof COPIED)[Field]]> | null };

/** A call as `calls --json` lists it: no bodies and no record ids. */
export interface ListedCall extends Copied {
  readonly time: string;
  readonly tool: string;
  readonly outcome: string;
  readonly error_reason: string | null;
  readonly duration_ms: number;
  readonly span_id: string;
  readonly trace_id: string;
  readonly service: string | null;
  readonly release: string | null;
  readonly environment: string | null;
  readonly thrown_at: string | null;
  readonly unflagged_error: boolean;
  readonly is_empty: boolean;
  readonly invalid_fields: readonly string[];
  readonly undeclared_fields: readonly string[];
}

export interface CallDetail extends ListedCall {
  readonly record_ids: readonly string[];
  readonly arguments: unknown;
  readonly arguments_truncated: boolean;
  readonly result: unknown;
  readonly result_truncated: boolean;
  /** Only for a call that failed, timed out or came back empty. */
  readonly advice: string | null;
  /** Only if the bodies and record ids are left out: by choice, or as their file has since been deleted. */
  readonly missing_bodies?: 'withheld' | 'gone';
}

export function listedCall(call: Call): ListedCall {
  const copied = Object.entries(COPIED).map(([field, attribute]) => [field, call[attribute] ?? null]);
  return {
    time: new Date(call.startMs).toISOString(),
    tool: toolOf(call),
    outcome: call.outcome,
    error_reason: reasonIn(call) ?? null,
    duration_ms: durationMs(call.startMs, call.endMs),
    span_id: call.spanId,
    trace_id: call.traceId,
    service: call.resource.service ?? null,
    release: releaseOf(call) ?? null,
    environment: call.resource.environment ?? null,
    ...(Object.fromEntries(copied) as Copied),
    thrown_at: placeOfThrow(call),
    unflagged_error: call.unflaggedError ?? false,
    is_empty: call.isEmpty ?? false,
    invalid_fields: textsIn(call.invalidFields),
    undeclared_fields: textsIn(call.undeclaredFields),
  };
}

export function callDetails(traffic: Traffic, rows: readonly number[]): CallDetail[] {
  const { store, table, withBodies } = traffic;
  const advice = adviceOnCalls(traffic, rows);
  const bodies = withBodies ? store.bodiesOf(rows) : [];
  return rows.map((row, index) => {
    const detail = callDetail({ ...table.call(row), ...bodies[index] }, advice[index] ?? null);
    return bodies[index] ? detail : { ...detail, missing_bodies: withBodies ? 'gone' : 'withheld' };
  });
}

function callDetail(call: Call, advice: string | null): CallDetail {
  return {
    ...listedCall(call),
    record_ids: textsIn(call.recordIds),
    arguments: bodyOf(call.arguments),
    arguments_truncated: call.argumentsTruncated ?? false,
    result: bodyOf(call.result),
    result_truncated: call.resultTruncated ?? false,
    advice,
  };
}

/** Undefined for a call that did not fail. */
export function failureIn(call: ListedCall): FailureDetails | undefined {
  const { error_reason: reason, error_outline: outline, upstream_status, thrown_at, exit_code } = call;
  if (!hasFailed({ outcome: call.outcome, unflaggedError: call.unflagged_error })) return undefined;
  return {
    reason,
    outline,
    outcome: call.outcome as Outcome,
    cause: call.error_code ?? call.exception_type,
    upstream_status,
    thrown_at,
    ...(exit_code !== null && { exit_code }),
  };
}

/** A backend may have cut the body short; what is left is then given as text. */
function bodyOf(json: string | undefined): unknown {
  if (json === undefined) return null;
  const body = parseJson(json);
  return body === undefined ? json : body;
}
