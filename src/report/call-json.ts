import { ATTR } from '../telemetry/attributes.js';
import { durationMs, type Call } from './call.js';
import { parseJson } from './input/json.js';

/** A call as `calls --json` lists it: no bodies and no record ids. */
export interface ListedCall extends TextFields {
  readonly time: string;
  readonly tool: string;
  readonly outcome: string;
  readonly duration_ms: number;
  readonly span_id: string;
  readonly trace_id: string;
  readonly http_status_code: number | null;
  readonly request_bytes: number | null;
  readonly response_bytes: number | null;
  readonly is_empty: boolean;
  readonly invalid_fields: readonly string[];
}

const TEXT_FIELDS = {
  request_id: ATTR.requestId,
  jsonrpc_id: ATTR.jsonRpcId,
  session_id: ATTR.sessionId,
  client: ATTR.clientName,
  caller: ATTR.callerId,
  server: ATTR.serverName,
  connector: ATTR.connector,
  profile: ATTR.profile,
  effect: ATTR.effect,
  error_code: ATTR.errorCode,
  exception_type: ATTR.exceptionType,
  args_hash: ATTR.argsHash,
  hash_key_id: ATTR.hashKeyId,
  repeat: ATTR.repeat,
} as const;

type TextFields = Readonly<Record<keyof typeof TEXT_FIELDS, string | null>>;

export interface CallDetail extends ListedCall {
  readonly record_ids: readonly string[];
  readonly arguments: unknown;
  readonly arguments_truncated: boolean;
  readonly result: unknown;
  readonly result_truncated: boolean;
}

export function listedCall({ span, tool, outcome }: Call): ListedCall {
  const texts = Object.entries(TEXT_FIELDS).map(([field, key]) => [field, span.text(key) ?? null]);
  return {
    time: new Date(span.startMs).toISOString(),
    tool,
    outcome,
    duration_ms: durationMs(span.startMs, span.endMs),
    span_id: span.spanId,
    trace_id: span.traceId,
    ...(Object.fromEntries(texts) as TextFields),
    http_status_code: span.size(ATTR.httpStatusCode) ?? null,
    request_bytes: span.size(ATTR.requestBytes) ?? null,
    response_bytes: span.size(ATTR.responseBytes) ?? null,
    is_empty: span.flag(ATTR.isEmpty),
    invalid_fields: span.texts(ATTR.invalidFields),
  };
}

export function callDetail(call: Call): CallDetail {
  const { span } = call;
  return {
    ...listedCall(call),
    record_ids: span.texts(ATTR.recordIds),
    arguments: bodyOf(span.text(ATTR.arguments)),
    arguments_truncated: span.flag(ATTR.argumentsTruncated),
    result: bodyOf(span.text(ATTR.result)),
    result_truncated: span.flag(ATTR.resultTruncated),
  };
}

/** A backend may have cut the body short; what is left is then given as text. */
function bodyOf(json: string | undefined): unknown {
  if (json === undefined) return null;
  const body = parseJson(json);
  return body === undefined ? json : body;
}
