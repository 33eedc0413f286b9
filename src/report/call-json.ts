import { durationMs, releaseOf, toolOf, type Call } from './call.js';
import { placeOfThrow, reasonIn } from './failure-kind.js';
import { parseJson } from './input/json.js';
import { textsIn, type Span } from './input/span.js';

/** The fields that are an attribute as it stands, or null. */
const COPIED = {
  request_id: 'requestId',
  jsonrpc_id: 'jsonRpcId',
  session_id: 'sessionId',
  task_id: 'taskId',
  client: 'clientName',
  caller: 'callerId',
  server: 'serverName',
  connector: 'connector',
  profile: 'profile',
  effect: 'effect',
  error_outline: 'errorOutline',
  error_code: 'errorCode',
  exception_type: 'exceptionType',
  upstream_status: 'upstreamStatus',
  http_status_code: 'httpStatusCode',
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
}

export interface CallDetail extends ListedCall {
  readonly record_ids: readonly string[];
  readonly arguments: unknown;
  readonly arguments_truncated: boolean;
  readonly result: unknown;
  readonly result_truncated: boolean;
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
  };
}

export function callDetail(call: Call): CallDetail {
  return {
    ...listedCall(call),
    record_ids: textsIn(call.recordIds),
    arguments: bodyOf(call.arguments),
    arguments_truncated: call.argumentsTruncated ?? false,
    result: bodyOf(call.result),
    result_truncated: call.resultTruncated ?? false,
  };
}

/** A backend may have cut the body short; what is left is then given as text. */
function bodyOf(json: string | undefined): unknown {
  if (json === undefined) return null;
  const body = parseJson(json);
  return body === undefined ? json : body;
}
