import {
  createTraceState,
  isSpanContextValid,
  propagation,
  trace,
  type BaggageEntry,
  type Context,
  type SpanContext,
} from '@opentelemetry/api';

// W3C trace context and baggage, for programs whose global propagator is missing or speaks another format.

const TRACEPARENT = /^(?!ff|00.{54})[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?:$|-)/;
const LONGEST_BAGGAGE = 8_192;

export function parseTraceparent(
  traceparent: string | undefined,
  tracestate: string | undefined,
): SpanContext | undefined {
  if (traceparent === undefined) return undefined;
  const [, traceId, spanId, flags] = TRACEPARENT.exec(traceparent.trim()) ?? [];
  if (!traceId || !spanId || !flags) return undefined;
  const parsed = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return tracestate ? { ...parsed, traceState: createTraceState(tracestate) } : parsed;
}

export function withBaggage(base: Context, header: string): Context {
  if (header.length > LONGEST_BAGGAGE) return base;
  // Less its properties, the header is a query string with commas, in which a plus is no space.
  const query = header
    .replace(/;[^,]*|\s+/g, '')
    .replace(/[+&]/g, encodeURIComponent)
    .replaceAll(',', '&');
  const entries = [...new URLSearchParams(query)].map(([key, value]): [string, BaggageEntry] => [key, { value }]);
  return propagation.setBaggage(base, propagation.createBaggage(Object.fromEntries(entries)));
}

export function injectW3c(outgoing: Context, carrier: Record<string, string>): void {
  const spanContext = trace.getSpanContext(outgoing);
  if (spanContext && isSpanContextValid(spanContext)) {
    const { traceId, spanId, traceFlags, traceState } = spanContext;
    carrier.traceparent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
    if (traceState?.serialize()) carrier.tracestate = traceState.serialize();
  }
  const theirs = carrier.baggage?.split(',') ?? [];
  const ours = (propagation.getBaggage(outgoing)?.getAllEntries() ?? [])
    .map(([key, { value }]) => [`${encodeURIComponent(key)}=`, encodeURIComponent(value)] as const)
    .filter(([opening]) => !theirs.some((member) => member.trim().startsWith(opening)));
  const baggage = [...theirs, ...ours.map((member) => member.join(''))].join(',');
  if (ours.length > 0 && baggage.length <= LONGEST_BAGGAGE) carrier.baggage = baggage;
}
