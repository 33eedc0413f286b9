import {
  context,
  INVALID_SPAN_CONTEXT,
  isSpanContextValid,
  trace,
  TraceFlags,
  type Context,
  type Span,
  type SpanOptions,
  type Tracer,
  type TracerProvider,
} from '@opentelemetry/api';
import type { ResourceLike } from '../processor/span-shapes.js';
import { isUntraced } from '../telemetry/untraced.js';
import { PlainSpan, type SpanSource } from './span.js';

// As much of OpenTelemetry's SDK as our own pipelines use: every span is recorded, and handed to one listener.

export interface SpanListener {
  onStart(span: PlainSpan, parent: Span | undefined): void;
  onEnd(span: PlainSpan): void;
}

/** Ids need no secrecy, and some hosts allow no other source while modules load. Its bits are never all zero. */
const eightDigits = (): string => (Math.floor(Math.random() * 0xffff_ffff) + 1).toString(16).padStart(8, '0');

const randomSpanId = (): string => eightDigits() + eightDigits();

class PlainTracer implements Tracer {
  constructor(
    private readonly source: SpanSource,
    private readonly listener: SpanListener,
    private readonly newId: () => string,
  ) {}

  startSpan(name: string, options: SpanOptions = {}, within = context.active()): Span {
    if (isUntraced(within)) return trace.wrapSpanContext(INVALID_SPAN_CONTEXT);
    const active = options.root ? undefined : trace.getSpan(within);
    const parent = active && isSpanContextValid(active.spanContext()) ? active.spanContext() : undefined;
    const ids = {
      traceId: parent?.traceId ?? this.newId() + this.newId(),
      spanId: this.newId(),
      // A caller must not be able to switch off the record of its own calls.
      traceFlags: TraceFlags.SAMPLED,
      traceState: parent?.traceState,
    };
    const span = new PlainSpan(this.source, name, options, ids, parent);
    this.listener.onStart(span, active);
    return span;
  }

  startActiveSpan<Run extends (span: Span) => unknown>(name: string, ...rest: unknown[]): ReturnType<Run> {
    const run = rest.pop() as (span: Span) => ReturnType<Run>;
    const [options, within = context.active()] = rest as [SpanOptions?, Context?];
    const span = this.startSpan(name, options, within);
    return context.with(trace.setSpan(within, span), run, undefined, span);
  }
}

/** `newId` gives 16 hex digits. A trace's id is two of them. */
export function plainTracerProvider(
  resource: ResourceLike,
  listener: SpanListener,
  newId: () => string = randomSpanId,
): TracerProvider {
  const tracers = new Map<string, Tracer>();
  const onEnd = (span: PlainSpan): void => listener.onEnd(span);
  return {
    getTracer(name, version, { schemaUrl } = {}): Tracer {
      const key = `${name}\n${version}\n${schemaUrl}`;
      const source = { resource, scope: { name, version, schemaUrl }, onEnd };
      if (!tracers.has(key)) tracers.set(key, new PlainTracer(source, listener, newId));
      return tracers.get(key)!;
    },
  };
}
