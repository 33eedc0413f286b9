import { SpanStatusCode, type Attributes, type MeterProvider, type Span } from '@opentelemetry/api';
import { UNKNOWN_TOOL } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { Redaction } from '../privacy/redaction.js';
import { ATTR } from './attributes.js';
import { toHrTime } from './clock.js';

export function spanNameOf({ method = 'tools/call', tool }: CallRecord): string {
  return tool === undefined || tool === UNKNOWN_TOOL ? method : `${method} ${tool}`;
}

export function attributesOf(record: CallRecord): Attributes {
  const attributes: Attributes = {};
  for (const field in record) {
    const value = record[field as keyof CallRecord];
    if (value !== undefined) attributes[ATTR[field as keyof CallRecord]] = value;
  }
  return attributes;
}

const FIELD_OF = new Map(Object.entries(ATTR).map(([field, key]) => [key as string, field as keyof CallRecord]));

/** What we leave on a span of ours for the redacting processor, which is given nothing but the span. */
export interface Provenance {
  readonly record: CallRecord;
  readonly rules: Redaction;
  readonly meterProvider: MeterProvider | undefined;
}

const provenances = new WeakMap<object, Provenance>();

export function provenanceOf(span: unknown): Provenance | undefined {
  return provenances.get(span as object);
}

/** The attributes that we wrote on this span were made safe at capture, so a processor need only read what differs. */
export function attributesWeWrote(span: unknown, rules: Redaction): ((key: string) => unknown) | undefined {
  const written = provenanceOf(span);
  if (!written || (rules !== Redaction.standard && rules !== written.rules)) return undefined;
  return (key) => written.record[FIELD_OF.get(key)!];
}

/** The one place where a record becomes a span. */
export function endSpan(span: Span, endMs: number, provenance: Provenance): void {
  const { record } = provenance;
  if (!span.isRecording()) return span.end();
  span.updateName(spanNameOf(record));
  for (const field in record) {
    const value = record[field as keyof CallRecord];
    if (value !== undefined) span.setAttribute(ATTR[field as keyof CallRecord], value);
  }
  if (record.errorType !== undefined) {
    span.setStatus({ code: SpanStatusCode.ERROR, ...(record.outcome && { message: record.outcome }) });
  }
  provenances.set(span, provenance);
  span.end(toHrTime(endMs));
}
