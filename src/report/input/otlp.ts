import { fieldsOf, itemsOf } from '../../methods/fields.js';
import { ABRIDGED, type Abridger } from './abridger.js';
import { idOf, SPAN_ID_DIGITS, TRACE_ID_DIGITS } from './ids.js';
import { newSpan, numberOf, readerOf, resourceOf, setAttribute, textOf, type Resource, type Span } from './span.js';

/** OTLP JSON numbers the kinds; other protobuf JSON writers name them. */
const KINDS = new Map<unknown, Span['kind']>([
  [2, 'server'],
  ['2', 'server'],
  ['SPAN_KIND_SERVER', 'server'],
  [3, 'client'],
  ['3', 'client'],
  ['SPAN_KIND_CLIENT', 'client'],
]);

export function otlpSpans(resourceSpans: readonly unknown[], abridger?: Abridger): Span[] {
  const spans: Span[] = [];
  for (const group of resourceSpans.map(fieldsOf)) {
    const attributes = itemsOf(fieldsOf(group.resource).attributes).map(fieldsOf);
    const resource = resourceOf((wanted) => valueOf(attributes.find(({ key }) => key === wanted)?.value));
    // Grafana's download still has OTLP's former name for a scope.
    for (const scope of itemsOf(group.scopeSpans ?? group.instrumentationLibrarySpans)) {
      for (const span of itemsOf(fieldsOf(scope).spans)) spans.push(spanOf(span, resource, abridger));
    }
  }
  return spans;
}

function spanOf(json: unknown, resource: Resource, abridger: Abridger | undefined): Span {
  const fields = fieldsOf(json);
  const span = newSpan({
    resource,
    name: textOf(fields.name) ?? '',
    traceId: idOf(fields.traceId, TRACE_ID_DIGITS),
    spanId: idOf(fields.spanId, SPAN_ID_DIGITS),
    parentSpanId: idOf(fields.parentSpanId, SPAN_ID_DIGITS),
    kind: KINDS.get(fields.kind),
    startMs: millisecondsOf(fields.startTimeUnixNano),
    endMs: millisecondsOf(fields.endTimeUnixNano),
  });
  const values = fields[ABRIDGED];
  if (abridger && Array.isArray(values)) {
    setValues(span, values, abridger);
    return span;
  }
  const attributes = itemsOf(fields.attributes).map(fieldsOf);
  for (const { key, value } of attributes) setAttribute(span, readerOf(key), valueOf(value));
  if (span.method !== undefined) abridger?.learn(attributes.map(({ key }) => key));
  return span;
}

function setValues(span: Span, values: readonly unknown[], { readers }: Abridger): void {
  for (let index = 0; index < readers.length; index++) {
    const value = values[index];
    if (value !== '') setAttribute(span, readers[index], Array.isArray(value) ? valueOf(value[0]) : value);
  }
}

function valueOf(anyValue: unknown): unknown {
  const scalar = scalarOf(anyValue);
  if (scalar !== undefined) return scalar;
  const { arrayValue } = fieldsOf(anyValue);
  return arrayValue && itemsOf(fieldsOf(arrayValue).values).map(scalarOf);
}

function scalarOf(anyValue: unknown): unknown {
  const value = fieldsOf(anyValue);
  return value.stringValue ?? value.intValue ?? value.boolValue ?? value.doubleValue;
}

/** To the microsecond, which a double holds exactly. NaN for a time that is unset or outside 64 bits. */
function millisecondsOf(unixNano: unknown): number {
  const nanoseconds = numberOf(unixNano);
  return nanoseconds > 0 && nanoseconds < 2 ** 64 ? Math.round(nanoseconds / 1000) / 1000 : NaN;
}
