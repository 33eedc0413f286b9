import type { HrTime, SpanContext } from '@opentelemetry/api';
import type { AttributeMap, EndedSpan, ScopeLike } from '../../../processor/span-shapes.js';
import { forEachAttribute } from '../../../telemetry/span-writer.js';

// Writes the OTLP JSON that OpenTelemetry's serializer writes, without first building an object for every attribute.

type Attributed = Partial<Pick<EndedSpan, 'attributes' | 'record' | 'droppedAttributesCount'>>;

const HAS_IS_REMOTE = 0x100;
const IS_REMOTE = 0x200;
const INT_64_LIMIT = 2 ** 63;
const MOST_KEYS_KEPT = 1_000;

const quote: (text: string) => string = JSON.stringify;
const keyOpenings = new Map<string, string>();

/** An optional member, with the comma before it. */
const ifSet = (name: string, text: string | undefined): string => (text ? `,"${name}":${quote(text)}` : '');

function valueJson(value: unknown): string {
  if (typeof value === 'string') return `{"stringValue":${quote(value)}}`;
  if (typeof value === 'boolean') return `{"boolValue":${value}}`;
  if (typeof value === 'number') {
    if (Number.isInteger(value) && Math.abs(value) < INT_64_LIMIT) return `{"intValue":${value}}`;
    return `{"doubleValue":${Number.isFinite(value) ? value : `"${value}"`}}`;
  }
  // The provider lets no other value onto a span but an array, which may have gaps.
  return Array.isArray(value) ? `{"arrayValue":{"values":[${Array.from(value, valueJson).join()}]}}` : '{}';
}

function keyOpening(key: string): string {
  let opening = keyOpenings.get(key);
  if (opening === undefined) {
    if (keyOpenings.size >= MOST_KEYS_KEPT) keyOpenings.clear();
    keyOpenings.set(key, (opening = ['{"key":', quote(key), ',"value":'].join('')));
  }
  return opening;
}

function attributesJson({ attributes = {}, record, droppedAttributesCount = 0 }: Attributed): string {
  let list = '';
  const add = (key: string, value: unknown): void => {
    list += `${list && ','}${keyOpening(key)}${valueJson(value)}}`;
  };
  if (record) forEachAttribute(record, add);
  else for (const key of Object.keys(attributes)) add(key, attributes[key]);
  return `"attributes":[${list}],"droppedAttributesCount":${droppedAttributesCount}`;
}

function timeJson([seconds, nanoseconds]: HrTime): string {
  return `"${BigInt(Math.trunc(seconds)) * 1_000_000_000n + BigInt(Math.trunc(nanoseconds))}"`;
}

function contextJson({ traceId, spanId, traceState, traceFlags }: SpanContext, isRemote: boolean | undefined): string {
  const flags = (traceFlags & 0xff) | HAS_IS_REMOTE | (isRemote ? IS_REMOTE : 0);
  const state = ifSet('traceState', traceState?.serialize());
  return `"traceId":${quote(traceId)},"spanId":${quote(spanId)}${state},"flags":${flags}`;
}

function eventJson(event: EndedSpan['events'][number]): string {
  return `{"name":${quote(event.name)},"timeUnixNano":${timeJson(event.time)},${attributesJson(event)}}`;
}

function linkJson(link: EndedSpan['links'][number]): string {
  return `{${contextJson(link.context, link.context.isRemote)},${attributesJson(link)}}`;
}

export function spanJson(span: EndedSpan): string {
  const { parentSpanContext: parent, status } = span;
  return (
    `{${contextJson(span.spanContext(), parent?.isRemote)}${ifSet('parentSpanId', parent?.spanId)}` +
    `,"name":${quote(span.name)},"kind":${Number(span.kind) + 1 || 0}` +
    `,"startTimeUnixNano":${timeJson(span.startTime)},"endTimeUnixNano":${timeJson(span.endTime)}` +
    `,${attributesJson(span)}` +
    `,"events":[${span.events.map(eventJson).join()}],"droppedEventsCount":${span.droppedEventsCount}` +
    `,"status":{"code":${Number(status.code) || 0}${ifSet('message', status.message)}}` +
    `,"links":[${span.links.map(linkJson).join()}],"droppedLinksCount":${span.droppedLinksCount}}`
  );
}

/** The members of a `scopeSpans` entry, but for its spans. */
export function scopeJson({ name, version, schemaUrl }: ScopeLike): string {
  return `"scope":${JSON.stringify({ name, version })}${ifSet('schemaUrl', schemaUrl)}`;
}

/** The members of a `resourceSpans` entry, but for its scopes. */
export function resourceJson(attributes: AttributeMap): string {
  return `"resource":{${attributesJson({ attributes })}}`;
}
