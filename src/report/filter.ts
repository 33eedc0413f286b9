import { ATTR } from '../telemetry/attributes.js';
import type { Call } from './call.js';
import type { Span } from './input/span.js';

/** A call must meet every condition given, and any one value of each list. Ids are in lower case. */
export interface Filter {
  readonly sinceMs?: number | undefined;
  readonly untilMs?: number | undefined;
  readonly tools?: readonly string[] | undefined;
  readonly outcomes?: readonly string[] | undefined;
  readonly callers?: readonly string[] | undefined;
  readonly clients?: readonly string[] | undefined;
  readonly servers?: readonly string[] | undefined;
  readonly traceId?: string | undefined;
  readonly requestId?: string | undefined;
}

export function matches(filter: Filter, { span, tool, outcome }: Call): boolean {
  return (
    inTimeRange(filter, span) &&
    allows(filter.tools, tool) &&
    allows(filter.outcomes, outcome) &&
    allows(filter.callers, span.text(ATTR.callerId)) &&
    allows(filter.clients, span.text(ATTR.clientName)) &&
    allows(filter.servers, span.text(ATTR.serverName)) &&
    (filter.traceId === undefined || filter.traceId === span.traceId) &&
    (filter.requestId === undefined || hasRequestId(span, filter.requestId))
  );
}

export function inTimeRange({ sinceMs = -Infinity, untilMs = Infinity }: Filter, span: Span): boolean {
  return span.startMs >= sinceMs && span.startMs < untilMs;
}

export function allows(wanted: readonly string[] | undefined, value: string | undefined): boolean {
  return wanted === undefined || (value !== undefined && wanted.includes(value));
}

export function hasRequestId(span: Span, id: string): boolean {
  return span.text(ATTR.requestId)?.toLowerCase() === id || span.text(ATTR.jsonRpcId)?.toLowerCase() === id;
}
