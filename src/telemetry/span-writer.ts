import { SpanStatusCode, type Attributes, type Span } from '@opentelemetry/api';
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

let ending: { readonly span: Span; readonly record: CallRecord; readonly rules: Redaction } | undefined;

/**
 * Looks up the attributes that we wrote on this span, while it passes through the processors. They were made safe at
 * capture, so the redacting processor need only read what differs from them.
 */
export function attributesWeWrote(span: unknown, rules: Redaction): ((key: string) => unknown) | undefined {
  if (!ending || ending.span !== span || (rules !== Redaction.standard && rules !== ending.rules)) return undefined;
  const { record } = ending;
  return (key) => record[FIELD_OF.get(key)!];
}

/** The one place where a record becomes a span. */
export function endSpan(span: Span, record: CallRecord, endMs: number, rules: Redaction): void {
  if (!span.isRecording()) return span.end();
  span.updateName(spanNameOf(record));
  for (const field in record) {
    const value = record[field as keyof CallRecord];
    if (value !== undefined) span.setAttribute(ATTR[field as keyof CallRecord], value);
  }
  if (record.errorType !== undefined) {
    span.setStatus({ code: SpanStatusCode.ERROR, ...(record.outcome && { message: record.outcome }) });
  }
  ending = { span, record, rules };
  try {
    span.end(toHrTime(endMs));
  } finally {
    ending = undefined;
  }
}
