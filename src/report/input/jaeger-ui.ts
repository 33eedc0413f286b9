import { fieldsOf, itemsOf, type Fields } from '../../methods/fields.js';
import { idOf, SPAN_ID_DIGITS, TRACE_ID_DIGITS } from './ids.js';
import { newSpan, readerOf, resourceOf, setAttribute, sizeOf, textOf, type Span } from './span.js';

export function isJaegerUiTrace(json: unknown): boolean {
  const { traceID, spans } = fieldsOf(json);
  return typeof traceID === 'string' && Array.isArray(spans);
}

/** A trace in Jaeger's own model, as its UI saves it. Times are in microseconds. */
export function jaegerUiSpans(trace: unknown): Span[] {
  const { spans, processes } = fieldsOf(trace);
  return itemsOf(spans).map((json) => {
    const fields = fieldsOf(json);
    const process = fieldsOf(fields.process ?? fieldsOf(processes)[textOf(fields.processID) ?? '']);
    const parent = itemsOf(fields.references)
      .map(fieldsOf)
      .find(({ refType }) => refType === 'CHILD_OF');
    const kind = tagOf(fields, 'span.kind');
    const start = sizeOf(fields.startTime) || NaN;
    const span = newSpan({
      resource: resourceOf((key) => (key === 'service.name' ? process.serviceName : tagOf(process, key))),
      name: textOf(fields.operationName) ?? '',
      traceId: idOf(fields.traceID, TRACE_ID_DIGITS),
      spanId: idOf(fields.spanID, SPAN_ID_DIGITS),
      parentSpanId: idOf(parent?.spanID, SPAN_ID_DIGITS),
      kind: kind === 'server' || kind === 'client' ? kind : undefined,
      startMs: start / 1000,
      endMs: (start + (sizeOf(fields.duration) ?? NaN)) / 1000,
    });
    for (const { key, value } of itemsOf(fields.tags).map(fieldsOf)) setAttribute(span, readerOf(key), value);
    return span;
  });
}

function tagOf({ tags }: Fields, wanted: string): unknown {
  return fieldsOf(itemsOf(tags).find((tag) => fieldsOf(tag).key === wanted)).value;
}
