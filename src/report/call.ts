import { isOutcome, UNKNOWN_TOOL, type Outcome } from '../methods/outcome.js';
import { ATTR } from '../telemetry/attributes.js';
import { sizeOf, type Span } from './input/span.js';

/** A tool call as its server span recorded it. */
export interface Call {
  readonly span: Span;
  readonly tool: string;
  readonly outcome: Outcome;
}

export interface Listing {
  readonly span: Span;
  readonly tools: readonly { readonly name: string; readonly schemaBytes: number | undefined }[];
}

/** The client's span of a call is left out, as is any that another tracer wrote, so that no call counts twice. */
export function recordsCall(span: Span): boolean {
  return span.kind !== 'client' && span.text(ATTR.method) === 'tools/call' && span.text(ATTR.outcome) !== undefined;
}

export function recordsListing(span: Span): boolean {
  return span.kind === 'server' && span.text(ATTR.method) === 'tools/list' && span.has(ATTR.toolNames);
}

/** Undefined when the span lacks what every call must have. */
export function callOf(span: Span): Call | undefined {
  const outcome = span.text(ATTR.outcome);
  if (span.kind !== 'server' || !isOutcome(outcome)) return undefined;
  if (!span.traceId || !span.spanId || Number.isNaN(span.endMs - span.startMs)) return undefined;
  return { span, outcome, tool: span.text(ATTR.tool) ?? UNKNOWN_TOOL };
}

export function listingOf(span: Span): Listing {
  const sizes = span.list(ATTR.toolSchemaBytes);
  const tools = span
    .list(ATTR.toolNames)
    .flatMap((name, index) => (typeof name === 'string' ? [{ name, schemaBytes: sizeOf(sizes[index]) }] : []));
  return { span, tools };
}

export function isError(outcome: Outcome): boolean {
  return outcome !== 'ok' && outcome !== 'input_required' && outcome !== 'cancelled';
}

/** To the microsecond, and never negative even if the clock was set back during the call. */
export function durationMs(startMs: number, endMs: number): number {
  return Math.max(0, Math.round((endMs - startMs) * 1000) / 1000);
}

/** Names the conversation in which one call can repeat another. */
export function retryScopeOf(span: Span): string | undefined {
  const session = span.text(ATTR.sessionId);
  if (session) return `session\n${session}`;
  const kind = span.text(ATTR.retryScope) ?? (span.parentSpanId ? 'trace' : 'none');
  const id = kind === 'caller' ? span.text(ATTR.callerId) : kind === 'trace' ? span.traceId : undefined;
  return id && `${kind}\n${id}\n${span.text(ATTR.serverName) ?? ''}`;
}
