import { exportRequest } from './spans.js';

const base64 = (hex) => hex && Buffer.from(hex, 'hex').toString('base64');
const plain = ({ arrayValue, ...scalar }) => (arrayValue ? arrayValue.values.map(plain) : Object.values(scalar)[0]);

/** Plain protobuf JSON, as Tempo answers: ids in base64, kinds by name and 64-bit numbers as strings. */
export function tempoBatches(spans, service) {
  const converted = spans.map((span) => ({
    ...JSON.parse(JSON.stringify(span).replace(/"intValue":(\d+)/g, '"intValue":"$1"')),
    traceId: base64(span.traceId),
    spanId: base64(span.spanId),
    parentSpanId: base64(span.parentSpanId),
    kind: span.kind === 2 ? 'SPAN_KIND_SERVER' : 'SPAN_KIND_CLIENT',
  }));
  return exportRequest(converted, service).resourceSpans;
}

/** What "Download results" in Jaeger's UI saves. */
export function jaegerDownload(spans, serviceName = 'shop') {
  const data = spans.map((span) => {
    const [start, end] = [span.startTimeUnixNano, span.endTimeUnixNano].map((time) => Number(BigInt(time) / 1000n));
    const tags = span.attributes.map(({ key, value }) => ({
      key,
      value: value.arrayValue ? JSON.stringify(plain(value)) : plain(value),
    }));
    const converted = {
      traceID: span.traceId,
      spanID: span.spanId,
      operationName: span.name,
      references: span.parentSpanId ? [{ refType: 'CHILD_OF', spanID: span.parentSpanId }] : [],
      startTime: start,
      duration: end - start,
      tags: [...tags, { key: 'span.kind', value: span.kind === 2 ? 'server' : 'client' }],
      processID: 'p1',
    };
    return { traceID: span.traceId, spans: [converted], processes: { p1: { serviceName, tags: [] } } };
  });
  return { data, total: 0, limit: 0, offset: 0, errors: null };
}
