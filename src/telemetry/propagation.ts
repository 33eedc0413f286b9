import {
  context,
  createTraceState,
  isSpanContextValid,
  propagation,
  SpanKind,
  trace,
  type Context,
  type Link,
  type Span,
  type SpanContext,
} from '@opentelemetry/api';
import type { Fields } from '../methods/fields.js';
import type { HeaderReader } from '../methods/request.js';
import type { Redaction } from '../privacy/redaction.js';
import { vouchTraceState } from '../privacy/vouch.js';

const TRACEPARENT = /^(?!ff|00.{54})[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?:$|-)/;

/** For programs that registered no propagator. */
function parseTraceparent(traceparent: string | undefined, tracestate: string | undefined): SpanContext | undefined {
  const [, traceId, spanId, flags] = TRACEPARENT.exec(traceparent?.trim() ?? '') ?? [];
  if (!traceId || !spanId || !flags) return undefined;
  const parsed = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return tracestate ? { ...parsed, traceState: createTraceState(tracestate) } : parsed;
}

interface Extracted {
  readonly context: Context;
  readonly parent: SpanContext | undefined;
}

function extract(base: Context, read: HeaderReader): Extracted {
  const extracted = propagation.extract(base, undefined, { get: (_, key) => read(key), keys: () => [] });
  const parent = trace.getSpanContext(extracted) ?? parseTraceparent(read('traceparent'), read('tracestate'));
  return { context: extracted, parent: parent && isSpanContextValid(parent) ? parent : undefined };
}

/** How a request reached the server. */
export interface Arrival {
  readonly header?: HeaderReader | undefined;
  /** Reads from a pipe all run in the context of whoever opened it. */
  readonly overPipe?: boolean;
  readonly spanAtConnect?: Span | undefined;
  /** A stateless HTTP server is connected inside the request that it serves. */
  readonly connectedPerRequest?: boolean;
}

function belongsToRequest(span: Span, arrival: Arrival, fromHeader: SpanContext | undefined): boolean {
  const { kind, ended, parentSpanContext } = span as { kind?: SpanKind; ended?: boolean; parentSpanContext?: unknown };
  if (arrival.overPipe || !isSpanContextValid(span.spanContext())) return false;
  if (span.spanContext().traceId === fromHeader?.traceId) return ended !== true;
  if (span !== arrival.spanAtConnect) return !arrival.header || ended !== true;
  return arrival.connectedPerRequest === true && !ended && (kind === SpanKind.SERVER || Boolean(parentSpanContext));
}

export function withVouchedState(spanContext: SpanContext, rules: Redaction): SpanContext {
  const { traceState, ...ids } = spanContext;
  if (!traceState) return spanContext;
  const vouched = vouchTraceState(traceState.serialize(), rules);
  return vouched === '' ? ids : { ...ids, traceState: createTraceState(vouched) };
}

export interface Parentage {
  readonly context: Context;
  readonly links: Link[];
  readonly parent: SpanContext | undefined;
}

/** `_meta` first, then this request's active span, then the header. The transport's context is linked if it lost. */
export function parentageOf(meta: Fields, arrival: Arrival, rules: Redaction): Parentage {
  const ambient = context.active();
  const active = trace.getSpan(ambient);
  const base = active ? trace.deleteSpan(ambient) : ambient;
  const header = arrival.header ? extract(base, arrival.header) : { context: base, parent: undefined };
  const fromTransport =
    active && belongsToRequest(active, arrival, header.parent) ? active.spanContext() : header.parent;
  const inMeta = extract(header.parent ? trace.deleteSpan(header.context) : header.context, (key) => {
    const value = meta[key];
    return typeof value === 'string' ? value : undefined;
  });

  const parent = inMeta.parent ?? fromTransport;
  const isLinked =
    fromTransport && (fromTransport.spanId !== parent?.spanId || fromTransport.traceId !== parent.traceId);
  return {
    context: parent ? trace.setSpanContext(inMeta.context, withVouchedState(parent, rules)) : inMeta.context,
    links: isLinked ? [{ context: withVouchedState(fromTransport, rules) }] : [],
    parent,
  };
}

/** The entries that carry a context, for `_meta` and for HTTP headers alike. */
export function carrierOf(outgoing: Context): Record<string, string> {
  const carrier: Record<string, string> = {};
  propagation.inject(outgoing, carrier);
  const spanContext = trace.getSpanContext(outgoing);
  if (carrier.traceparent === undefined && spanContext && isSpanContextValid(spanContext)) {
    const { traceId, spanId, traceFlags, traceState } = spanContext;
    carrier.traceparent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
    if (traceState?.serialize()) carrier.tracestate = traceState.serialize();
  }
  return carrier;
}
