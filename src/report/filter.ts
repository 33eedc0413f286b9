import { isFailure, type Outcome } from '../methods/outcome.js';
import { sessionDigest } from '../privacy/hash.js';
import { releaseOf } from './call.js';
import { reasonIn } from './failure-kind.js';
import type { Span } from './input/span.js';

/** What `--outcome` takes beside the outcomes themselves. */
export const ENDINGS = {
  empty: ({ isEmpty }) => isEmpty === true,
  failed: ({ outcome, unflaggedError }) => unflaggedError === true || isFailure(outcome as Outcome),
} satisfies Record<string, (span: Span) => boolean>;

/** A call must meet every condition given, and any one value of each list. Trace and request ids are in lower case. */
export interface Filter {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly tools?: readonly string[];
  readonly outcomes?: readonly string[];
  readonly reasons?: readonly string[];
  readonly statuses?: readonly number[];
  readonly sessions?: readonly string[];
  readonly callers?: readonly string[];
  readonly clients?: readonly string[];
  readonly servers?: readonly string[];
  readonly services?: readonly string[];
  readonly releases?: readonly string[];
  readonly environments?: readonly string[];
  /** Only calls that their server recorded as retries. */
  readonly onlyRetries?: boolean;
  readonly traceId?: string;
  readonly requestId?: string;
}

export function matches(filter: Filter, span: Span, tool: string | undefined): boolean {
  return (
    inTimeRange(filter, span) &&
    fromChosenServer(filter, span) &&
    allows(filter.tools, tool) &&
    (filter.outcomes?.some((ending) => endedAs(ending, span)) ?? true) &&
    (!filter.onlyRetries || span.retry !== undefined) &&
    allows(filter.reasons, filter.reasons && reasonIn(span)) &&
    (allows(filter.statuses, span.httpStatusCode) || allows(filter.statuses, span.upstreamStatus)) &&
    allows(filter.sessions, span.sessionId) &&
    allows(filter.callers, span.callerId) &&
    allows(filter.clients, span.clientName) &&
    (filter.traceId === undefined || filter.traceId === span.traceId) &&
    (filter.requestId === undefined || hasRequestId(span, filter.requestId))
  );
}

function endedAs(ending: string, span: Span): boolean {
  return ending in ENDINGS ? ENDINGS[ending as keyof typeof ENDINGS](span) : ending === span.outcome;
}

export function fromChosenServer(filter: Filter, span: Span): boolean {
  return (
    allows(filter.servers, span.serverName) &&
    allows(filter.services, span.resource.service) &&
    allows(filter.releases, releaseOf(span)) &&
    allows(filter.environments, span.resource.environment)
  );
}

export function inTimeRange({ sinceMs = -Infinity, untilMs = Infinity }: Filter, span: Span): boolean {
  return span.startMs >= sinceMs && span.startMs < untilMs;
}

export function allows<Value>(wanted: readonly Value[] | undefined, value: Value | undefined): boolean {
  return wanted === undefined || (value !== undefined && wanted.includes(value));
}

/** Spans have a digest of the `Mcp-Session-Id` that a client was given. A user may know either. */
export function sessionIdsFor(id: string): string[] {
  return [id, sessionDigest(id)];
}

export function hasRequestId({ requestId, jsonRpcId }: Span, id: string): boolean {
  return requestId?.toLowerCase() === id || jsonRpcId?.toLowerCase() === id;
}
