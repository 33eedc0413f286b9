import type { HrTime, SpanContext } from '@opentelemetry/api';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { groupsOf, type SpanText } from './json-request.js';

type KeyValues = readonly { readonly key: string; readonly value: AnyValue }[];
interface AnyValue {
  readonly stringValue?: string;
  readonly boolValue?: boolean;
  readonly intValue?: number;
  readonly doubleValue?: number | string;
  readonly arrayValue?: { readonly values: readonly AnyValue[] };
}
interface JsonLink {
  readonly traceId: string;
  readonly spanId: string;
  readonly traceState?: string;
  readonly flags: number;
  readonly attributes: KeyValues;
}
interface JsonSpan extends JsonLink {
  readonly parentSpanId?: string;
  readonly kind: number;
  readonly startTimeUnixNano: string;
  readonly endTimeUnixNano: string;
  readonly events: readonly { readonly timeUnixNano: string; readonly attributes: KeyValues }[];
  readonly links: readonly JsonLink[];
}

const IS_REMOTE = 0x200;

function valueOf({ stringValue, boolValue, intValue, doubleValue, arrayValue }: AnyValue): unknown {
  if (doubleValue !== undefined) return Number(doubleValue);
  return stringValue ?? boolValue ?? intValue ?? arrayValue?.values.map(valueOf);
}

const attributesOf = (list: KeyValues): object =>
  Object.fromEntries(list.map(({ key, value }) => [key, valueOf(value)]));
const timeOf = (nanos: string): HrTime => [Number(nanos.slice(0, -9)), Number(nanos.slice(-9))];

function contextOf({ traceId, spanId, traceState, flags }: JsonLink): SpanContext {
  const state = traceState ? { serialize: () => traceState } : undefined;
  return { traceId, spanId, traceFlags: flags, isRemote: (flags & IS_REMOTE) !== 0, traceState: state as never };
}

function readable(span: JsonSpan, resource: object, instrumentationScope: object): ReadableSpan {
  const context = contextOf(span);
  return {
    ...span,
    resource,
    instrumentationScope,
    // OTLP keeps 0 for an unspecified kind.
    kind: span.kind - 1,
    spanContext: () => context,
    parentSpanContext: span.parentSpanId && { spanId: span.parentSpanId, isRemote: context.isRemote },
    startTime: timeOf(span.startTimeUnixNano),
    endTime: timeOf(span.endTimeUnixNano),
    attributes: attributesOf(span.attributes),
    events: span.events.map((event) => ({
      ...event,
      time: timeOf(event.timeUnixNano),
      attributes: attributesOf(event.attributes),
    })),
    links: span.links.map((link) => ({ ...link, context: contextOf(link), attributes: attributesOf(link.attributes) })),
  } as unknown as ReadableSpan;
}

/** Spans wait as JSON, since a receiver may ask for protobuf only when it sees them. */
export function spansAsProtobuf(spans: readonly SpanText[]): Uint8Array {
  const all = groupsOf(spans, 'resource').flatMap(([resourceText, ofResource]) => {
    const described = JSON.parse(`{${resourceText}}`) as { resource: { attributes: KeyValues } };
    const resource = { attributes: attributesOf(described.resource.attributes) };
    return groupsOf(ofResource, 'scope').flatMap(([scopeText, ofScope]) => {
      const { scope, schemaUrl } = JSON.parse(`{${scopeText}}`) as { scope: object; schemaUrl?: string };
      const instrumentationScope = { ...scope, schemaUrl };
      return ofScope.map(({ span }) => readable(JSON.parse(span) as JsonSpan, resource, instrumentationScope));
    });
  });
  return ProtobufTraceSerializer.serializeRequest(all)!;
}
