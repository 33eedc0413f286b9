import { isFailure, isOutcome, UNKNOWN_TOOL, type Outcome } from '../methods/outcome.js';
import { troubleOf, type Trouble } from '../methods/retries.js';
import { retryScopeOf } from '../methods/retry-scope.js';
import type { Span } from './input/span.js';

/** A tool call as its server span recorded it. */
export interface Call extends Span {
  readonly outcome: Outcome;
}

/** The client's span of a call is left out, as is any that another tracer wrote, so that no call counts twice. */
export function recordsCall(span: Span): boolean {
  return span.kind !== 'client' && span.method === 'tools/call' && span.outcome !== undefined;
}

/** Whether the span has what every request that a server answered must have. */
export function isWhole({ kind, traceId, spanId, startMs, endMs }: Span): boolean {
  return kind === 'server' && traceId !== '' && spanId !== '' && !Number.isNaN(endMs - startMs);
}

export function isReadable(span: Span): span is Call {
  return isWhole(span) && isOutcome(span.outcome);
}

export function toolOf({ tool }: Pick<Span, 'tool'>): string {
  return tool ?? UNKNOWN_TOOL;
}

export function releaseOf({ resource, serverVersion }: Pick<Span, 'resource' | 'serverVersion'>): string | undefined {
  return resource.version ?? serverVersion;
}

/** Flagged as such or not. */
export function hasFailed({
  outcome = 'ok',
  unflaggedError = false,
}: Pick<Span, 'outcome' | 'unflaggedError'>): boolean {
  return isFailure(outcome as Outcome) || unflaggedError;
}

export function troubleIn(ending: Pick<Span, 'outcome' | 'unflaggedError' | 'isEmpty'>): Trouble | undefined {
  const { outcome = 'ok', unflaggedError = false, isEmpty = false } = ending;
  return troubleOf(outcome as Outcome, unflaggedError, isEmpty);
}

/** To the microsecond, and never negative even if the clock was set back during the call. */
export function durationMs(startMs: number, endMs: number): number {
  return Math.max(0, Math.round((endMs - startMs) * 1000) / 1000);
}

/** Names the conversation in which one call can repeat another. */
export function scopeOf(span: Span): string | undefined {
  const stated = span.retryScope ?? (span.parentSpanId ? 'trace' : 'none');
  return retryScopeOf({
    sessionId: span.sessionId,
    conversationId: span.conversationId,
    callerId: stated === 'caller' ? span.callerId : undefined,
    traceId: stated === 'trace' ? span.traceId : undefined,
    serverName: span.serverName,
  });
}
