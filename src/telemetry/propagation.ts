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
import type { HeaderReader } from '../methods/sender.js';
import type { Redaction } from '../privacy/redaction.js';
import { vouchTraceState } from '../privacy/vouch.js';
import { injectW3c, parseTraceparent, withBaggage } from './w3c.js';

interface Extracted {
  readonly context: Context;
  readonly parent: SpanContext | undefined;
}

const GETTER = { get: (read: HeaderReader, key: string) => read(key), keys: (): string[] => [] };

/** Sentry's propagator names both headers, but reads only its own members of the baggage. */
function declinesBaggage(): boolean {
  const fields = propagation.fields();
  return fields.includes('traceparent') && !fields.includes('baggage');
}

function extract(base: Context, read: HeaderReader): Extracted {
  let extracted = propagation.extract(base, read, GETTER);
  const parent = trace.getSpanContext(extracted) ?? parseTraceparent(read('traceparent'), read('tracestate'));
  const baggage = read('baggage');
  if (baggage && !propagation.getBaggage(extracted) && !declinesBaggage()) extracted = withBaggage(extracted, baggage);
  return { context: extracted, parent: parent && isSpanContextValid(parent) ? parent : undefined };
}

function extractFromMeta(base: Context, meta: Fields | undefined): Extracted {
  if (!meta) return { context: base, parent: undefined };
  return extract(base, (key) => {
    const value = meta[key];
    return typeof value === 'string' ? value : undefined;
  });
}

/** How a request reached its receiver. */
export interface Route {
  readonly header: HeaderReader | undefined;
  /** Reads from a pipe or a client's stream all run in the context of whoever opened it. */
  readonly overStream: boolean;
  readonly spanAtConnect: Span | undefined;
  /** A stateless HTTP server is connected inside the request that it serves. */
  readonly connectedPerRequest: boolean;
}

function belongsToRequest(span: Span, route: Route, fromHeader: SpanContext | undefined): boolean {
  const { kind, ended, parentSpanContext } = span as { kind?: SpanKind; ended?: boolean; parentSpanContext?: unknown };
  if (route.overStream || !isSpanContextValid(span.spanContext())) return false;
  if (span.spanContext().traceId === fromHeader?.traceId) return ended !== true;
  if (span !== route.spanAtConnect) return !route.header || ended !== true;
  return route.connectedPerRequest && !ended && (kind === SpanKind.SERVER || Boolean(parentSpanContext));
}

export function withVouchedState(spanContext: SpanContext, rules: Redaction): SpanContext {
  if (!spanContext.traceState) return spanContext;
  const { traceState, ...ids } = spanContext;
  const vouched = vouchTraceState(traceState.serialize(), rules);
  return vouched === '' ? ids : { ...ids, traceState: createTraceState(vouched) };
}

export interface Parentage {
  readonly context: Context;
  readonly links?: Link[];
  readonly parent?: SpanContext | undefined;
  /** Absent if the trace began in this process, as under an HTTP span of the server's own. */
  readonly callersTraceId?: string | undefined;
}

/** `_meta` first, then this request's active span, then the header. The transport's context is linked if it lost. */
export function parentageOfReceived(meta: Fields | undefined, route: Route, rules: Redaction): Parentage {
  const ambient = context.active();
  const active = trace.getSpan(ambient);
  const base = active ? trace.deleteSpan(ambient) : ambient;
  const header = route.header ? extract(base, route.header) : { context: base, parent: undefined };
  const fromTransport = active && belongsToRequest(active, route, header.parent) ? active.spanContext() : header.parent;
  const inMeta = extractFromMeta(header.parent ? trace.deleteSpan(header.context) : header.context, meta);

  const parent = inMeta.parent ?? fromTransport;
  if (!parent) return { context: inMeta.context };
  const isLinked =
    fromTransport && (fromTransport.spanId !== parent.spanId || fromTransport.traceId !== parent.traceId);
  const isCallers = parent === inMeta.parent || parent.traceId === header.parent?.traceId;
  return {
    context: trace.setSpanContext(inMeta.context, parent),
    links: isLinked ? [{ context: withVouchedState(fromTransport, rules) }] : [],
    parent,
    callersTraceId: isCallers ? parent.traceId : undefined,
  };
}

/** The active span; else a context that the program put into `_meta` by hand; else the request that is being served. */
export function parentageOfSent(meta: Fields | undefined, serving: Context | undefined): Parentage {
  const ambient = context.active();
  if (trace.getSpan(ambient)) return { context: ambient };
  const inMeta = extractFromMeta(ambient, meta);
  return { context: inMeta.parent ? trace.setSpanContext(inMeta.context, inMeta.parent) : (serving ?? ambient) };
}

/** The entries that carry a context, for `_meta` and for HTTP headers alike. W3C's are always among them. */
export function carrierOf(outgoing: Context): Record<string, string> {
  const carrier: Record<string, string> = {};
  propagation.inject(outgoing, carrier);
  if (carrier.traceparent === undefined) injectW3c(outgoing, carrier);
  return carrier;
}
