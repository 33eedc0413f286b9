import {
  INVALID_SPAN_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  TraceFlags,
  type Attributes,
  type AttributeValue,
  type MeterProvider,
  type Span,
  type SpanContext,
  type Tracer,
} from '@opentelemetry/api';
import { UNKNOWN_TOOL } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import type { MethodRow, Reading } from '../methods/row.js';
import type { Failure } from '../methods/user-rules.js';
import type { Redaction } from '../privacy/redaction.js';
import { ATTR } from './attributes.js';
import { toHrTime } from './clock.js';
import { guard, warnOnce } from './diagnostics.js';
import { withVouchedState, type Parentage } from './propagation.js';

const UNSAMPLED =
  'a call was not recorded because its caller flagged the trace as unsampled; use an always-on sampler to keep every call';

/** What we leave on a span of ours for the redacting processor, which is given nothing but the span. */
export interface Provenance {
  readonly record: CallRecord;
  readonly rules: Redaction;
  readonly meterProvider?: MeterProvider | undefined;
  /** For a processor with rules of its own. It is raw, so it is emptied once the span has ended. */
  readonly source?: { failure: Failure | undefined } | undefined;
}

/** A property costs less than a WeakMap, and as a function it shows nothing to an exporter that prints whole spans. */
const PROVENANCE = Symbol('mcp-spans provenance');

interface Marked {
  [PROVENANCE]?: () => Provenance;
}

export function provenanceOf(span: unknown): Provenance | undefined {
  return (span as Marked)[PROVENANCE]?.();
}

export function markProvenance(span: object, provenance: Provenance): void {
  (span as Marked)[PROVENANCE] = () => provenance;
}

/** A span of our own tracer can keep a record as it is, as all that read such a span know a record. */
type WritableSpan = Span & { holdRecord?(record: CallRecord): boolean };

/** The attributes that a record stands for. */
export function forEachAttribute(record: CallRecord, take: (key: string, value: AttributeValue) => void): void {
  for (const field in record) {
    const value = record[field as keyof CallRecord];
    if (value !== undefined) take(ATTR[field as keyof CallRecord], value);
  }
}

function spanNameOf({ method, namedAfter }: MethodRow, record: CallRecord): string {
  const target = namedAfter && record[namedAfter];
  return target === undefined || target === UNKNOWN_TOOL ? method : `${method} ${target}`;
}

export function startSpan(
  tracer: Tracer,
  row: MethodRow,
  { record, side }: Reading,
  { context, links, parent }: Parentage,
  epochMs: number,
): Span {
  // Only what a sampler may want; the rest is written once, at the end.
  const attributes: Attributes = { [ATTR.method]: row.method };
  if (record.operation) attributes[ATTR.operation] = record.operation;
  if (record.tool) attributes[ATTR.tool] = record.tool;
  const kind = side === 'server' ? SpanKind.SERVER : SpanKind.CLIENT;
  const options = { kind, startTime: toHrTime(epochMs), links, attributes };
  const span = guard('starting a span', () => tracer.startSpan(spanNameOf(row, record), options, context));
  if (!span) return trace.wrapSpanContext(parent ?? INVALID_SPAN_CONTEXT);
  const isSwitchedOff = parent?.isRemote && !(parent.traceFlags & TraceFlags.SAMPLED) && !span.isRecording();
  if (isSwitchedOff && span.spanContext().spanId !== parent.spanId) warnOnce(UNSAMPLED);
  return span;
}

/** The caller's trace state went on downstream whole. What is exported of it must be vouched for, processor or not. */
function vouchStateOf(spanContext: SpanContext | undefined, rules: Redaction): void {
  if (spanContext?.traceState) Reflect.set(spanContext, 'traceState', withVouchedState(spanContext, rules).traceState);
}

/** The one place where a record becomes a span. */
export function endSpan(span: WritableSpan, row: MethodRow, epochMs: number, provenance: Provenance): void {
  if (!span.isRecording()) return span.end();
  const { record, rules } = provenance;
  span.updateName(spanNameOf(row, record));
  if (!span.holdRecord?.(record)) forEachAttribute(record, (key, value) => span.setAttribute(key, value));
  if (record.errorType !== undefined) {
    span.setStatus({ code: SpanStatusCode.ERROR, ...(record.outcome && { message: record.outcome }) });
  }
  vouchStateOf(span.spanContext(), rules);
  markProvenance(span, provenance);
  try {
    span.end(toHrTime(epochMs));
  } finally {
    if (provenance.source) provenance.source.failure = undefined;
  }
}
