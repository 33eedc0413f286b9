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
import { isUntraced } from '../telemetry/untraced.js';
import { PlainSpan, type SpanSource } from './span.js';

// As much of OpenTelemetry's SDK as our own pipelines use: every span is recorded, and handed to one listener.

export interface SpanListener {
  onStart(span: PlainSpan, parent: Span | undefined): void;
  onEnd(span: PlainSpan): void;
}

/** The span's id is asked for first, and then the trace's if the span has no parent. */
export interface IdGenerator {
  generateSpanId(): string;
  generateTraceId(): string;
}

const HEX_OF_BYTE = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Ids need no secrecy, and some hosts allow no other source while modules load. Its bits are never all zero. */
function eightDigits(): string {
  const bits = Math.floor(Math.random() * 0xffff_ffff) + 1;
  const byte = (shift: number): string => HEX_OF_BYTE[(bits >>> shift) & 0xff]!;
  return byte(24) + byte(16) + byte(8) + byte(0);
}

const RANDOM_IDS: IdGenerator = {
  generateSpanId: () => eightDigits() + eightDigits(),
  generateTraceId: () => eightDigits() + eightDigits() + eightDigits() + eightDigits(),
};

class PlainTracer implements Tracer {
  constructor(
    private readonly source: SpanSource,
    private readonly listener: SpanListener,
    private readonly ids: IdGenerator,
  ) {}

  startSpan(name: string, options: SpanOptions = {}, within = context.active()): Span {
    if (isUntraced(within)) return trace.wrapSpanContext(INVALID_SPAN_CONTEXT);
    const active = options.root ? undefined : trace.getSpan(within);
    const parent = active && isSpanContextValid(active.spanContext()) ? active.spanContext() : undefined;
    const spanId = this.ids.generateSpanId();
    const ids = {
      traceId: parent?.traceId ?? this.ids.generateTraceId(),
      spanId,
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

export function plainTracerProvider(listener: SpanListener, ids: IdGenerator = RANDOM_IDS): TracerProvider {
  const tracers = new Map<string, Tracer>();
  const onEnd = (span: PlainSpan): void => listener.onEnd(span);
  return {
    getTracer(name, version, { schemaUrl } = {}): Tracer {
      const key = `${name}\n${version}\n${schemaUrl}`;
      const source = { scope: { name, version, schemaUrl }, onEnd };
      if (!tracers.has(key)) tracers.set(key, new PlainTracer(source, listener, ids));
      return tracers.get(key)!;
    },
  };
}
