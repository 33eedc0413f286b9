import { SpanStatusCode, type Attributes, type Span } from '@opentelemetry/api';
import { UNKNOWN_TOOL } from '../call/outcome.js';
import type { CallRecord } from '../call/record.js';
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

let ending: { readonly span: Span; readonly attributes: Attributes; readonly rules: Redaction } | undefined;

/**
 * The attributes that we wrote on this span, while it passes through the processors. They were made safe at capture,
 * so the redacting processor need only read what differs from them.
 */
export function attributesWeWrote(span: unknown, rules: Redaction): Attributes | undefined {
  const appliedThoseRules = rules === Redaction.standard || rules === ending?.rules;
  return ending !== undefined && ending.span === span && appliedThoseRules ? ending.attributes : undefined;
}

/** The one place where a record becomes a span. */
export function endSpan(span: Span, record: CallRecord, endMs: number, rules: Redaction): void {
  if (!span.isRecording()) return span.end();
  const attributes = attributesOf(record);
  span.updateName(spanNameOf(record));
  span.setAttributes(attributes);
  if (record.errorType !== undefined) {
    span.setStatus({ code: SpanStatusCode.ERROR, ...(record.outcome && { message: record.outcome }) });
  }
  ending = { span, attributes, rules };
  try {
    span.end(toHrTime(endMs));
  } finally {
    ending = undefined;
  }
}
