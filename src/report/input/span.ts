import { fieldsOf, itemsOf } from '../../methods/fields.js';
import { parseJson } from './json.js';

/** OTLP JSON numbers the kinds; other protobuf JSON writers name them. */
const KINDS = new Map<unknown, 'server' | 'client'>([
  [2, 'server'],
  ['2', 'server'],
  ['SPAN_KIND_SERVER', 'server'],
  [3, 'client'],
  ['3', 'client'],
  ['SPAN_KIND_CLIENT', 'client'],
]);

/** One span of OTLP JSON. Nothing in a file is trusted to have the right type: what does not reads as absent. */
export class Span {
  readonly service: string | undefined;
  readonly name: string;
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string;
  readonly kind: 'server' | 'client' | undefined;
  readonly startMs: number;
  readonly endMs: number;
  readonly #attributes = new Map<unknown, unknown>();

  constructor(json: unknown, service: string | undefined) {
    const span = fieldsOf(json);
    this.service = service;
    this.name = typeof span.name === 'string' ? span.name : '';
    this.traceId = idOf(span.traceId);
    this.spanId = idOf(span.spanId);
    this.parentSpanId = idOf(span.parentSpanId);
    this.kind = KINDS.get(span.kind);
    this.startMs = millisecondsOf(span.startTimeUnixNano);
    this.endMs = millisecondsOf(span.endTimeUnixNano);
    for (const attribute of itemsOf(span.attributes)) {
      const { key, value } = fieldsOf(attribute);
      this.#attributes.set(key, value);
    }
  }

  has(key: string): boolean {
    return this.#attributes.has(key);
  }

  text(key: string): string | undefined {
    const value = this.#scalar(key);
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  size(key: string): number | undefined {
    return sizeOf(this.#scalar(key));
  }

  flag(key: string): boolean {
    const value = this.#scalar(key);
    return value === true || value === 'true';
  }

  list(key: string): readonly unknown[] {
    const { arrayValue, stringValue } = fieldsOf(this.#attributes.get(key));
    // Jaeger's older storage model has no arrays, and keeps them as JSON text.
    if (typeof stringValue === 'string') return itemsOf(parseJson(stringValue));
    return itemsOf(fieldsOf(arrayValue).values).map(scalarOf);
  }

  texts(key: string): string[] {
    return this.list(key).filter((item) => typeof item === 'string');
  }

  #scalar(key: string): unknown {
    return scalarOf(this.#attributes.get(key));
  }
}

/** The spans of an export request or a Jaeger API v3 answer; undefined for any other JSON. */
export function spansOf(document: unknown): Iterable<Span> | undefined {
  const { resourceSpans } = fieldsOf(fieldsOf(document).result ?? document);
  return Array.isArray(resourceSpans) ? walk(resourceSpans) : undefined;
}

function* walk(resourceSpans: readonly unknown[]): Generator<Span> {
  for (const { resource, scopeSpans } of resourceSpans.map(fieldsOf)) {
    const attributes = itemsOf(fieldsOf(resource).attributes).map(fieldsOf);
    const service = scalarOf(attributes.find(({ key }) => key === 'service.name')?.value);
    for (const scope of itemsOf(scopeSpans)) {
      for (const span of itemsOf(fieldsOf(scope).spans)) {
        yield new Span(span, typeof service === 'string' ? service : undefined);
      }
    }
  }
}

export function sizeOf(value: unknown): number | undefined {
  const size = numberOf(value);
  return Number.isSafeInteger(size) && size >= 0 ? size : undefined;
}

function scalarOf(anyValue: unknown): unknown {
  const value = fieldsOf(anyValue);
  return value.stringValue ?? value.intValue ?? value.boolValue ?? value.doubleValue;
}

/** OTLP JSON allows a 64-bit integer as a string or as a number. */
function numberOf(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? Number(value) : NaN;
}

/** To the microsecond, which a double holds exactly. NaN for a time that is unset or outside 64 bits. */
function millisecondsOf(unixNano: unknown): number {
  const nanoseconds = numberOf(unixNano);
  return nanoseconds > 0 && nanoseconds < 2 ** 64 ? Math.round(nanoseconds / 1000) / 1000 : NaN;
}

function idOf(value: unknown): string {
  return typeof value === 'string' && !/^0*$/.test(value) ? value.toLowerCase() : '';
}
