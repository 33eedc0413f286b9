// OTLP written by hand, as an SDK in any language may send it: the JavaScript SDK refuses maps, bytes and odd names.
import { randomBytes } from 'node:crypto';

export const randomId = (bytes) => randomBytes(bytes).toString('hex');

function anyValue(value) {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'number') return Number.isInteger(value) ? { intValue: `${value}` } : { doubleValue: value };
  if (value === null) return {};
  if (Buffer.isBuffer(value)) return { bytesValue: value.toString('base64') };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return { kvlistValue: { values: keyValues(value) } };
}

export function keyValues(object = {}) {
  return Object.entries(object).map(([key, value]) => ({ key, value: anyValue(value) }));
}

const withAttributes = (part) => ({ ...part, attributes: keyValues(part.attributes) });

function resourceSpans(traceId, { resource, scope, schemaUrl, events = [], links = [], ...span }) {
  const now = BigInt(Date.now()) * 1_000_000n;
  const filled = withAttributes({
    traceId,
    spanId: randomId(8),
    name: 'work',
    kind: 2,
    startTimeUnixNano: `${now - 1000n}`,
    endTimeUnixNano: `${now}`,
    events: events.map((event) => withAttributes({ name: 'event', timeUnixNano: `${now}`, ...event })),
    links: links.map((link) => withAttributes({ traceId: randomId(16), spanId: randomId(8), ...link })),
    ...span,
  });
  return {
    resource: { attributes: keyValues({ 'service.name': 'foreign', ...resource }) },
    schemaUrl,
    scopeSpans: [{ scope: withAttributes({ name: 'foreign-sdk', ...scope }), schemaUrl, spans: [filled] }],
  };
}

/** Posts one signal's request, and returns the HTTP status. */
export async function post(baseUrl, signal, request) {
  const response = await fetch(`${baseUrl}/v1/${signal}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(request),
  });
  await response.arrayBuffer();
  return response.status;
}

/** Sends spans as one new trace. Attributes are plain objects; a span may also give its `resource` and `scope`. */
export async function sendTrace(baseUrl, spans) {
  const traceId = randomId(16);
  const status = await post(baseUrl, 'traces', { resourceSpans: spans.map((span) => resourceSpans(traceId, span)) });
  return { traceId, status };
}
